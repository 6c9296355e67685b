#include "testrun/globs.hpp"

namespace joulegate::testrun {

std::string glob_to_regex(std::string_view glob) {
  std::string regex;
  for (std::size_t at = 0; at < glob.size(); ++at) {
    if (glob.substr(at).starts_with("**/")) {
      regex += "(?:.*/)?";
      at += 2;
    } else if (glob.substr(at) == "**") {
      return regex + ".*";
    } else if (glob[at] == '*' || glob[at] == '?') {
      regex += glob[at] == '*' ? "[^/]*" : "[^/]";
    } else {
      if (std::string_view(".\\+^$|()[]{}").find(glob[at]) != std::string_view::npos) regex += '\\';
      regex += glob[at];
    }
  }
  return regex;
}

}  // namespace joulegate::testrun

#include "commands/class_options.hpp"

#include <fmt/core.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::commands {

std::vector<fs::path> read_class_path(std::string_view flag, const std::string& text,
                                      std::vector<std::string>& warnings) {
  std::vector<fs::path> class_path;
  for (const std::string& entry : split(trim(text), ':')) {
    const std::vector<fs::path> found = expand_class_path(fs::absolute(entry));
    if (found.empty()) warnings.push_back(fmt::format("There is nothing at {} on the class path.", entry));
    class_path.insert(class_path.end(), found.begin(), found.end());
  }
  if (class_path.empty()) {
    warnings.clear();
    throw UsageError(fmt::format(
        R"({} "{}" names nothing that exists. Give class folders and jars, with ":" between them.)", flag,
        text));
  }
  return class_path;
}

void check_class_name(const std::string& name) {
  const bool has_empty_part = ("." + name + ".").find("..") != std::string::npos;
  if (has_empty_part || name.find_first_of("/\\*;[ \t\r\n") != std::string::npos || name.ends_with(".java") ||
      name.ends_with(".class")) {
    throw UsageError(
        fmt::format(R"(--class "{}" is not the name of a class. Write it like com.acme.Cart.)", name));
  }
}

}  // namespace joulegate::commands

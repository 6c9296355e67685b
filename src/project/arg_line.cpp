#include "project/arg_line.hpp"

namespace joulegate::project {

std::vector<std::string> split_arguments(std::string_view line) {
  std::vector<std::string> arguments(1);
  char quote = 0;
  for (const char c : line) {
    if (c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (quote == 0 && std::string_view(" \t\r\n").find(c) != std::string_view::npos) {
      arguments.emplace_back();
    } else {
      arguments.back() += c;
    }
  }
  std::erase(arguments, "");
  return arguments;
}

}  // namespace joulegate::project

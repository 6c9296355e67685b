#include "report/html/text.hpp"

#include <fmt/core.h>

#include "report/printable.hpp"

namespace joulegate::report {

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    const bool is_markup = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

}  // namespace joulegate::report

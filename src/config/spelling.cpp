#include "config/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace joulegate::config {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

bool could_name_classes(std::string_view text) {
  return !text.empty() && !text.ends_with('.') && !text.ends_with(".java") && !text.ends_with(".class") &&
         text.find_first_of("/\\,;[]{}()?^|! \t") == std::string_view::npos;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
  const std::string columns = lower_case(right);
  std::vector<std::size_t> row(columns.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : lower_case(left)) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::size_t substitution = diagonal + (letter == columns[i] ? 0 : 1);
      diagonal = std::exchange(row[i + 1], std::min({substitution, row[i] + 1, row[i + 1] + 1}));
    }
  }
  return row.back();
}

std::string nearest(std::string_view word, const std::vector<std::string>& names) {
  return *std::ranges::min_element(names, {},
                                   [&](const std::string& name) { return edit_distance(word, name); });
}

}  // namespace joulegate::config

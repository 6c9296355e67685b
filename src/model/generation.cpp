#include "model/generation.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate {

Algorithm algorithm_named(std::string_view name) {
  const auto* found = std::ranges::find(algorithm_names, name);
  if (found == algorithm_names.end()) {
    throw UsageError("there is no algorithm " + std::string(name) + ". Write one of " +
                     join(algorithm_names, ", ") + ".");
  }
  return static_cast<Algorithm>(found - algorithm_names.begin());
}

fs::path suite_path(const std::string& class_name) {
  return replace_all(class_name, ".", "/").append(suite_suffix).append(".java");
}

bool is_generated_suite(std::string_view source) {
  for (const std::string& line : split(source, '\n')) {
    const std::string_view text = trim(line);
    const std::size_t words = text.find_first_not_of("/* ");
    if (words != std::string_view::npos && words > 0 && text.substr(words).starts_with(suite_mark))
      return true;
    if (text.starts_with("class ") || text.starts_with("public ")) break;
  }
  return false;
}

}  // namespace joulegate

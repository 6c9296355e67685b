#include "generator/worker/test_constants.hpp"

#include "bytecode/class_source.hpp"
#include "model/generation.hpp"

namespace joulegate::generator {

Constants constants_of_tests(const fs::path& test_classes, const std::string& class_name) {
  constexpr std::size_t most_test_classes = 6;
  Constants constants;
  if (test_classes.empty()) return constants;
  const auto source = bytecode::open_classes(test_classes);
  const std::string simple = class_name.substr(class_name.rfind('/') + 1);
  std::size_t count = 0;
  for (const std::string& name : source->names()) {
    const bool is_related = name.find(simple, name.rfind('/') + 1) != std::string::npos;
    if (!is_related || name.find(suite_suffix) != std::string::npos || ++count > most_test_classes) continue;
    try {
      constants.add_class(bytecode::read_class(source->read(name).value_or("")));
    } catch (const bytecode::FormatError&) {
      continue;
    }
  }
  constants.remove_repeats();
  return constants;
}

}  // namespace joulegate::generator

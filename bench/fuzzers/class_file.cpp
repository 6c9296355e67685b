// Any bytes are read as a class, fingerprinted and written again, or refused with a FormatError.
#include "bytecode/attributes.hpp"
#include "bytecode/control_flow.hpp"
#include "change/family_diff.hpp"

using namespace joulegate;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  bytecode::ClassFile file = bytecode::read_class(std::string(data, data + size));
  bytecode::inner_classes(file);
  change::fingerprint({file.name, {{file.name, file}}});
  const bytecode::ClassFile original = file;
  for (const bytecode::Member& method : original.methods) {
    if (const auto code = bytecode::read_code(original, method)) {
      bytecode::control_flow(*code);
      bytecode::write_code(*code, file.pool);
    }
  }
  bytecode::write_class(file);
  return 0;
} catch (const bytecode::FormatError&) {
  return 0;
} catch (const bytecode::TooLarge&) {
  return 0;
}

// Takes logging libraries out of a run. They are slow to start, read the environment and open files, and have
// no bearing on a test.
#pragma once

#include <optional>

#include "bytecode/class_path.hpp"
#include "bytecode/instruction.hpp"

namespace joulegate::generator {

// For a static call from outside into such a library, one that does nothing or gives a logger that does
// nothing.
std::optional<bytecode::Instruction> silent_call(bytecode::ClassPath& classes, bytecode::ClassFile& caller,
                                                 const bytecode::Instruction& call);

// The bytes of a class that those calls name; nothing for any other name.
std::optional<std::string> silent_class(bytecode::ClassPath& classes, std::string_view name);

}  // namespace joulegate::generator

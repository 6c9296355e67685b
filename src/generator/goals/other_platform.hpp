// Rewrites a class for validation so that it sees Windows's paths, and a JDK whose records have another hash
// and text. Neither can be had by a JVM's flags.
#pragma once

#include "bytecode/code.hpp"

namespace joulegate::generator {

// A quick look, which may say yes needlessly.
bool may_differ_by_platform(std::string_view class_bytes);

// It needs two more slots of the stack.
bytecode::Patch patch_for_other_platform(bytecode::ClassFile& file, const bytecode::Member& method,
                                         const bytecode::Instruction& instruction);

}  // namespace joulegate::generator

// The methods that nobody writes a test for.
#pragma once

#include "bytecode/class_file.hpp"

namespace joulegate::generator {

// By the compiler, for a record, or by Lombok.
bool is_generated_code(const bytecode::ClassFile& owner, const bytecode::Member& method);

// Generated code, an empty constructor, a plain setter, a bean's plain getter or constructor, or a method
// that only configures a framework.
bool is_boilerplate(const bytecode::ClassFile& owner, const bytecode::Member& method);

}  // namespace joulegate::generator

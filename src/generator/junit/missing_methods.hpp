// Tells without a compiler that a stored suite no longer compiles.
#pragma once

#include "bytecode/class_path.hpp"

namespace joulegate::generator {

// Whether a generated test calls a method by a name that the class "a.b.Foo", or one nested in it, does not
// have, or the generated set-up no longer fits. False for a suite or a class that cannot be read.
bool calls_missing_method(const std::string& suite, const std::string& class_name,
                          bytecode::ClassPath& classes);

}  // namespace joulegate::generator

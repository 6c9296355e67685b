// Whether javac could take a call for one of another method.
#pragma once

#include "generator/testcase/operations.hpp"

namespace joulegate::generator {

// `statement` is a call of `test`.
bool is_overloaded(const Test& test, const Statement& statement, Operations& operations);

}  // namespace joulegate::generator

// Writes a pattern as a class that needs only the JDK and the project. It is also what gets timed.
#pragma once

#include "generator/costs/pattern.hpp"
#include "generator/testcase/operations.hpp"

namespace joulegate::generator {

// `class_name` is an internal name in the package of `operations`. One preparation serves `rounds` calls.
std::string write_reproducer(const Pattern& pattern, const std::string& class_name, int size, int rounds,
                             Operations& operations);

}  // namespace joulegate::generator

// The literals of the project's own tests of this class: FooTest, TestFoo, FooParsingTest.
#pragma once

#include "generator/goals/constants.hpp"
#include "support/files.hpp"

namespace joulegate::generator {

// `class_name` is an internal name.
Constants constants_of_tests(const fs::path& test_classes, const std::string& class_name);

}  // namespace joulegate::generator

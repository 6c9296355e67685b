// Writes a test without its assertions as a class for measuring, in which one statement can be made large.
#pragma once

#include "generator/testcase/operations.hpp"
#include "model/call.hpp"

namespace joulegate::generator {

// Mockito would cost more than the code under test, so a workload has fakes, and those need interfaces.
bool can_be_workload(const Test& test, Operations& operations);

// `class_name` is the internal name of the class under test, and `index` the call's among those of that
// class.
GeneratedCall write_workload(const Test& test, const std::string& class_name, std::size_t index,
                             Operations& operations);

}  // namespace joulegate::generator

// Tells from their bytecode which test classes need special treatment.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace joulegate::measure {

// By "a.b.FooTest". A class counts too if it uses one that does, as its superclass or as a helper.
struct TestKinds {
  std::set<std::string> with_containers;  // their work happens in Docker's processes
  std::set<std::string> with_spring;      // the first to run starts a context that the others share
  std::set<std::string> abstract;
};

TestKinds find_test_kinds(const fs::path& test_classes);

// By Failsafe's default patterns.
bool is_integration_test(const std::string& class_name);

}  // namespace joulegate::measure

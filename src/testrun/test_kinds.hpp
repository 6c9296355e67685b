// Tells from their bytecode which test classes need special treatment.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace joulegate::testrun {

// By "a.b.FooTest". A class counts too if it uses one that does, as its superclass or as a helper.
struct TestKinds {
  std::set<std::string> with_containers;   // their work happens in Docker's processes
  std::set<std::string> with_application;  // a framework finds and wires its classes, by their annotations
  std::set<std::string> with_spring;       // those of them whose context outlasts a run of tests
  std::set<std::string> abstract;
  std::map<std::string, std::string> run_by_outer;  // to the class around them, if that runs them itself
  std::map<std::string, std::string> frameworks;    // of the classes that declare or inherit tests: "JUnit 4"
};

TestKinds find_test_kinds(const fs::path& test_classes);

// By Failsafe's default patterns.
bool is_integration_test(const std::string& class_name);

}  // namespace joulegate::testrun

// Which tests a JVM is to run, as the runner's Plan.java reads it.
#pragma once

#include <chrono>
#include <compare>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace joulegate::testrun {

// A test method with all its invocations, or a class as a whole if `method` is empty.
struct TestName {
  std::string root;  // the class that was selected; it differs from `owner` for nested classes and suites
  std::string owner;
  std::string method;

  auto operator<=>(const TestName&) const = default;
  std::string text() const { return method.empty() ? owner : owner + "." + method; }
};

// Wall time between two signs of life: within one invocation of a test, or in a class's own set-up.
using TestTimes = std::map<TestName, std::chrono::milliseconds>;

struct TestClass {
  std::string name;
  std::string included_methods;  // a regular expression; empty for all
  std::string excluded_methods;  // empty for none

  bool operator==(const TestClass&) const = default;
};

struct Plan {
  std::vector<TestClass> classes;
  std::vector<std::string> included_tags;
  std::vector<std::string> excluded_tags;
  std::vector<std::string> suite_files;  // TestNG's; of what they name, only `classes` run
  std::set<TestName> only;               // empty for all
  std::set<TestName> omitted;
  std::vector<std::string> watched_classes;  // the runner tells which tests reach their code
  int call_size = 0;                         // if the classes are reproducers of generated calls

  // The same plan for just these tests.
  Plan narrowed_to(const std::set<TestName>& tests) const;
  std::string text() const;
};

// With the classes of them all, and the settings of the first.
Plan joined(const std::vector<Plan>& plans);

// The plans again for each JVM, with its share of their classes. 0 classes for each means one JVM.
std::vector<std::vector<Plan>> split_among_jvms(const std::vector<Plan>& plans, std::size_t classes_per_jvm);

}  // namespace joulegate::testrun

// Small Java projects, compiled on the spot, to measure with a real JVM.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "compare/summary.hpp"

namespace joulegate::testing {

// Maps a class, such as "a.Foo", to its source after the package line and the usual imports.
using Sources = std::map<std::string, std::string>;

class Measure : public ::testing::Test {
 protected:
  Measure();

  // Classes with "Test" in their name are the module's tests. `upstream` is a module that it depends on.
  Module build(const Sources& sources, const std::string& id = "shop", const Module* upstream = nullptr);
  std::string source_of(const std::string& name, const std::string& body) const;
  // Measures `request`, taking a.Foo in the first module as the changed class unless it names others.
  Measurement run(const std::vector<NewSuite>& new_suites = {});
  Measurement run_with(energy::Meter& meter, const std::vector<NewSuite>& new_suites = {});

  TempDir folder;
  TestFramework framework = TestFramework::JUnit4;
  MeasureRequest request;
  HeadFindings findings;  // of the last run

 private:
  int modules_ = 0;
};

class MeasureOnEachFramework : public Measure, public ::testing::WithParamInterface<TestFramework> {
 protected:
  MeasureOnEachFramework() { framework = GetParam(); }
  bool on_junit5() const { return framework == TestFramework::JUnit5; }
};

// By "a.FooTest.method", or "a.FooTest" for a class as a whole.
std::map<std::string, TestStatus> statuses(const SuiteRun& run);
const TestResult& result_of(const SuiteRun& run, std::string_view name);

}  // namespace joulegate::testing

// Runs a module's tests once, and goes on in a new JVM after a test that ends or hangs one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "testrun/java_command.hpp"
#include "testrun/test_jvm.hpp"

namespace joulegate::testrun {

struct TestRun {
  Findings findings;
  std::string fault;       // why the first JVM did not finish; then there are neither joules nor coverage
  bool is_broken = false;  // the fault is the JVM's or the framework's: no test is to blame, nor the timeout
  std::optional<TestName> overdue;  // it went past its own time limit, which ended the run
  TestTimes times;
  double joules = 0;
  double cpu_seconds = 0;  // of a counted run
  std::optional<RunCounts> counts;
  std::vector<fs::path> coverage_files;  // one for each plan, if coverage was asked for

  bool finished() const { return fault.empty(); }
  // The run of other classes in another JVM, without its coverage files.
  void add(TestRun more);
  // Of a counted run. 0 unless the test clearly waits: a busy machine also makes tests take longer.
  double seconds_asleep(const TestName& test) const;
};

// Runs the plans one after the other in the same JVM, unless the build wants more, or in none if they hold
// no class.
TestRun run_tests(RunContext& context, const Subject& subject, const std::vector<Plan>& plans,
                  const std::vector<std::string>& covered_classes = {});

// Runs the failed tests again in a new JVM, and marks those that pass there. Returns that run.
TestRun mark_flaky(RunContext& context, const Subject& subject, const Plan& plan, Findings& findings,
                   const std::vector<std::string>& covered_classes = {});

}  // namespace joulegate::testrun

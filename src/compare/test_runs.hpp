// The stages that run each test once: the committed tests on base and head, then the new suites on head.
#pragma once

#include "compare/module_sides.hpp"

namespace joulegate::compare {

// One run, summed over the affected modules. Its coverage is still to be counted.
struct RunTotal {
  std::vector<TestResult> tests;
  std::optional<double> joules = 0.0;
  std::optional<testrun::CoverageData> coverage = testrun::CoverageData{};
  JoulesSource source = JoulesSource::Metered;
  int reused_tests = 0;

  void add(const ModuleRun& part);
};

struct TestRuns {
  RunTotal head;
  std::optional<RunTotal> base;       // none without a base, or if it lacks `new_module`
  std::optional<RunTotal> generated;  // of the new suites
  std::string new_module;
  bool is_same_code = false;
  HeadFindings findings;
  std::vector<UnmeasuredTest> unmeasured;
  std::vector<std::string> turned_off;
  std::vector<std::string> lost_tests;
  std::vector<Stall> stalls;
  std::vector<ModuleTests> head_modules;
  std::vector<ComparedModule> compared;  // of the modules that both sides have
  TimeSpent time;
  Expense cost;
};

// A committed suite that the build left uncompiled is compiled here. Whatever the tests do ends up in the
// result: JobError is for a run of our own that broke, such as a JVM that does not start.
TestRuns run_tests(RunContext& context, const MeasureRequest& request);

// Sets `generated`. The suites run in the sandbox, in place of their committed versions.
TestRuns run_new_suites(RunContext& context, TestRuns runs, const std::vector<NewSuite>& suites);

}  // namespace joulegate::compare

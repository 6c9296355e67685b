// The tests of one module on one side of the change: which there are, and what running them found.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "testrun/committed_suites.hpp"
#include "testrun/coverage_data.hpp"
#include "testrun/test_kinds.hpp"
#include "testrun/test_run.hpp"
#include "testrun/test_selector.hpp"

namespace joulegate::testrun {

// What one module adds to a SuiteRun.
struct ModuleRun {
  std::vector<TestResult> tests;
  std::optional<double> joules;
  std::optional<ModuleCoverage> coverage;
  JoulesSource source = JoulesSource::Metered;
  int reused_tests = 0;
};

// Those whose committed suite fails for certain, or no longer compiles.
std::vector<ModuleClass> failing_classes(const std::vector<TestResult>& tests);

// Where the project's own build would not run the suite of that class.
void warn_if_left_out(RunContext& context, const Module& module, const std::string& class_name);

class ModuleTests {
 public:
  // `side` is "head" or "the base". Compiles the committed suites that the build left out. The committed
  // suites that `base` has run also run here, whatever this build's settings say.
  ModuleTests(RunContext& context, const Module& module, std::string side, const ModuleTests* base = nullptr);

  // A run ends at the first test that goes past its limit.
  void set_time_limits(TestTimes limits) { subject_.time_limits = std::move(limits); }

  // Runs all tests with coverage, and notes which of them reach the watched classes.
  ModuleRun run(const std::vector<std::string>& watched_classes, bool rerun_failures);
  // The hand-written tests and the committed suites.
  std::vector<Plan> plans() const { return {hand_written_, generated_}; }
  // In place of run(): takes a counted run of plans() that finished, made now or earlier.
  ModuleRun take_counted(TestRun run, const std::vector<std::string>& watched_classes);
  // The same for one that a test ended by going past its limit.
  ModuleRun take_overdue(TestRun run);
  // Without the agent, and without the tests that fail. None if the run did not finish.
  std::optional<double> run_for_joules();
  // After run(). The coverage is that of all tests, with these suites in place of their committed versions.
  ModuleRun run_new_suites(const std::vector<NewSuite>& suites);

  const Subject& subject() const { return subject_; }
  const std::string& side() const { return side_; }
  const TestRun& last_run() const { return run_; }
  Plan plan() const;
  const Plan& hand_written() const { return hand_written_; }
  const TestKinds& kinds() const { return kinds_; }
  const std::vector<UnmeasuredTest>& unmeasured() const { return unmeasured_; }
  // After run(): the classes with tests that no engine ran.
  const std::vector<std::string>& passed_over() const { return passed_over_; }
  // The test classes that the base runs, and that this build's settings leave out.
  const std::vector<std::string>& turned_off() const { return turned_off_; }

 private:
  std::optional<TestClass> choose(const std::string& name, const TestSelector& selector);
  bool has_run(const std::string& root) const;
  void find_passed_over();
  std::optional<double> joules_of_passing(const TestRun& run, const std::vector<std::string>& covered);
  TestRun run_and_warn(const Subject& subject, const std::vector<Plan>& plans,
                       const std::vector<std::string>& covered, const std::string& what);
  std::optional<std::vector<fs::path>> coverage_without(const SuiteFiles& replaced);
  std::vector<TestResult> results(const Findings& findings, const SuiteFiles& suites,
                                  const std::map<std::string, std::string>& compile_errors) const;

  RunContext& context_;
  std::string side_;
  Subject subject_;
  TestKinds kinds_;
  std::vector<UnmeasuredTest> unmeasured_;
  std::vector<std::string> passed_over_;
  std::vector<std::string> turned_off_;
  SuiteFiles committed_;
  std::map<std::string, std::string> compile_errors_;
  Plan hand_written_;
  Plan generated_;
  TestRun run_;
};

}  // namespace joulegate::testrun

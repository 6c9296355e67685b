// What measuring is asked for, and what it finds.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/call.hpp"
#include "model/change.hpp"
#include "model/energy_change.hpp"
#include "model/jdk.hpp"
#include "model/limits.hpp"
#include "model/meter.hpp"
#include "model/project.hpp"
#include "model/renames.hpp"

namespace joulegate {

// A module of head that the change touches. With only an id, just its tests changed.
struct TouchedModule {
  std::string id;
  std::vector<std::string> classes;  // added, changed or deleted; "a.b.Foo" includes its nested classes
  bool resources_or_dependencies_changed = false;
  bool tests_changed = false;
  std::vector<MethodChange> methods;
  std::map<std::string, std::vector<int>> changed_lines;  // on head, under one class of each source file
  bool dependencies_changed = false;
};

// Folders that outlast the job. Where one is empty, nothing is kept.
struct CountingCaches {
  fs::path counted_jdk;
  fs::path base_runs;  // for this base, JDK and settings
};

struct MeasureRequest {
  Jdk jdk;
  Project head;
  std::optional<Project> base;         // none if it does not build
  std::vector<TouchedModule> touched;  // the modules that depend on them are measured too
  Limits limits;                       // they tell when more repeats would change nothing
  MeasureSettings settings;
  Renames renames;                               // from the base to head
  fs::path sandbox_launcher = "/proc/self/exe";  // a joulegate binary; new suites run through it
  CountingCaches caches;
};

// A class of one module.
struct ModuleClass {
  std::string module;  // its id
  std::string name;    // "a.b.Foo"

  auto operator<=>(const ModuleClass&) const = default;
};

// What the run of head's own tests tells the generator.
struct HeadFindings {
  std::vector<ModuleClass> failing;                       // their committed suite fails or no longer compiles
  std::map<ModuleClass, std::vector<int>> covered_lines;  // in full, of the changed classes; sorted
};

// A suite that was just generated. It runs in place of a committed suite for the same class.
struct NewSuite {
  ModuleClass target;
  std::string source;
  std::map<std::string, std::string> compiled;  // its classes by name; empty if it has to be compiled
};

struct ClassSeeds {
  ModuleClass target;
  std::vector<std::string> tests;  // see ClassResult
};

enum class TestStatus { Passed, Skipped, Failed, EndedJvm, Hung, DoesNotCompile };

struct TestResult {
  std::string module;
  std::string test_class;  // "a.b.FooTest"
  std::string name;        // of the method; empty if the class failed as a whole
  TestStatus status = TestStatus::Passed;
  std::string message;
  std::optional<std::string> expected;  // of a failed assertion
  std::optional<std::string> actual;
  std::string generated_for;  // "a.b.Foo" if the test is in that class's generated suite
  bool flaky = false;         // it failed, and then passed in another JVM
  bool fails_on_base = false;

  bool failed() const { return status != TestStatus::Passed && status != TestStatus::Skipped; }
};

struct CoverageCount {
  int covered = 0;
  int total = 0;

  // None where there is nothing to cover.
  std::optional<double> ratio() const {
    return total == 0 ? std::nullopt : std::optional(static_cast<double>(covered) / total);
  }
  // Exactly the limit is not below it, whatever the rounding.
  bool is_below(double limit) const { return ratio().value_or(1) < limit - 1e-9; }
};

struct ClassCoverage {
  CoverageCount line;
  CoverageCount branch;
  std::map<int, bool> lines;  // those with code: whether a test ran any of it
};

struct Coverage {
  CoverageCount line;
  CoverageCount branch;
  CoverageCount changed_line;                            // of those with code
  std::map<std::string, std::vector<int>> missed_lines;  // the changed ones, by class
  std::map<std::string, ClassCoverage> classes;  // of each changed source file, under one of its classes
};

enum class JoulesSource {
  Metered,
  Stored,  // an earlier job's CPU time, at this meter's price
  Scaled,  // the base's joules, by the counted work of the two sides
};

// One run of the affected modules' tests. A run that did not finish has neither joules nor coverage.
struct SuiteRun {
  std::vector<TestResult> tests;
  std::optional<double> joules;  // of the whole JVMs
  std::optional<Coverage> coverage;
  JoulesSource source = JoulesSource::Metered;
  int reused_tests = 0;  // the change cannot affect them, so their results are the base's
};

// Tests that the project's build runs, and joulegate does not.
struct UnmeasuredTest {
  std::string test_class;
  std::string reason;
};

// What passes on the base, and hangs or times out on head.
struct Stall {
  std::string subject;  // a test, a generated call or test_command
  std::string cause;    // a clause
};

// Runs of the tests of one budget's modules, taken for its max_energy.
struct BudgetRuns {
  std::string scope;
  double max_energy = 0;
  std::vector<double> joules;
};

struct Measurement {
  MeterInfo meter;
  SuiteRun head;
  std::optional<SuiteRun> base;  // none without a base, or if it lacks an affected module
  // The tests and joules are those of the new suites alone; the coverage is head's with them.
  std::optional<SuiteRun> generated;
  std::optional<EnergyChange> change;  // of all the tests, unless a part fares worse
  std::vector<EnergyChange> parts;     // the largest increase first
  std::vector<MethodCost> methods;     // likewise; only where `change` is not within its limit
  std::vector<StackCost> stacks;       // with `methods`
  std::optional<CountedWork> counted;
  std::vector<RepeatedStatement> statements;
  std::vector<CostlyCall> calls;  // that were timed; those that fail the gate first
  std::vector<CostlyCall> round_trips;
  std::vector<CostlyCall> steep;  // of new methods
  std::vector<UnmeasuredTest> unmeasured;
  std::vector<Stall> stalls;
  std::vector<std::string> lost_tests;  // they may reach the change, and are missing from `change`
  std::vector<std::string> turned_off;  // test classes that run on the base, and that head's build leaves out
  std::vector<std::string> uncounted;   // classes whose coverage counts on the base, and not on head
  std::string not_compared;             // a sentence on why there is no `change`
  bool is_same_code = false;  // no class, resource or dependency differs, so there is nothing to judge
  // Runs of all of head's tests, in every module. Taken only for max_energy, and repeated beyond it.
  std::vector<double> all_tests_joules;
  std::vector<BudgetRuns> budget_runs;
  std::vector<std::string> warnings;

  bool is_over() const { return change && change->outcome == Outcome::Over; }
  bool is_judged() const { return change || is_same_code; }
};

// For runs of all tests against max_energy. Noise mostly adds energy, so one run within the limit settles
// it. Over takes five runs beyond the limit, or two beyond twice the limit.
Outcome judge_total(const std::vector<double>& runs, double max_energy);

}  // namespace joulegate

// All that one call found. Each stage fills in its part, so a call that ends early still has a report.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/change.hpp"
#include "model/generation.hpp"
#include "model/measurement.hpp"
#include "model/night.hpp"
#include "model/source_links.hpp"
#include "model/study.hpp"
#include "model/verdict.hpp"

namespace joulegate::report {

enum class Job {
  Check,
  Changes,
  Generate,
  Refresh,
  Measure,
  Doctor,
  Comment,
  Init,
  Warm,
  Regenerate,
  Merge,
  Compare,
  RunTool
};
enum class Result { Pass, Fail, Error };

struct Commits {
  std::string base;  // the merge base
  std::string head;
};

// A test of the patch, for a reviewer to look at.
struct ExampleTest {
  std::string suite;  // its simple name
  std::string code;
};

// Changed lines that no committed test runs.
struct UncoveredLines {
  std::string file;  // relative to the repository's root
  int first = 0;
  int last = 0;
};

struct Patch {
  std::string text;
  int files = 0;
  std::string command;  // that applies it, run in the repository's root; empty if there is none to give
  std::string commit;   // that put it on the pull request's branch
  std::vector<ExampleTest> examples;
};

// The pull request that the job ran for.
struct Origin {
  std::int64_t number = 0;
  std::string head;  // the tip of its branch; what was measured may be a test merge of that
};

// What joulegate itself spent.
struct Spending {
  Expense building;
  Expense generating;
  Expense measuring;  // all runs of tests
};

struct CommandRun {
  Expense expense;
  int exit_code = 0;
};

// One thing that `doctor` looked at.
struct Diagnosis {
  std::string subject;
  std::string finding;
  bool is_fault = false;
};

struct Report {
  Job job = Job::Check;
  std::optional<std::string> error;  // why the job could not be done: a sentence that quoted lines may follow
  Verdict verdict;
  bool informational = false;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;  // besides the verdict's and the generator's

  std::string project;  // its folder in the repository; empty for the root
  std::optional<Origin> pull_request;
  std::optional<Commits> commits;
  std::optional<std::vector<ClassChange>> changes;
  std::optional<Budget> budget;
  std::vector<BudgetShare> shares;
  std::optional<MeterInfo> meter;
  std::optional<GenerationResult> generation;
  std::optional<Measurement> measurement;
  Limits limits;  // of the measurement
  std::vector<UncoveredLines> uncovered;
  SourceLinks source_links;  // from the CI job, and never from a file
  Patch patch;
  std::optional<Spending> spending;
  std::optional<CommandRun> command;
  std::optional<Night> night;
  std::optional<Study> study;
  std::optional<TestCosts> test_costs;
  std::vector<Diagnosis> diagnoses;
  double grid_intensity = default_grid_intensity;

  Result result() const;
  std::vector<std::string> all_reasons() const;
  std::vector<std::string> all_warnings() const;  // each once
  // The verdict's, joined with the generator's repairs.
  std::vector<BehaviourChange> behaviour_changes() const;
  // Relative to the repository's root; empty unless the class is a changed one.
  fs::path source_of(const std::string& class_name) const;
  const BudgetShare* share_of(const std::string& class_name) const;
};

}  // namespace joulegate::report

// What the gate allows, and how long measuring may take.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "model/budget.hpp"

namespace joulegate {

// A [[gate.budget]] entry: limits for a part of the project.
struct ScopedBudget {
  std::string scope;  // a module, a package, or a pattern of classes
  std::optional<double> max_increase;
  std::optional<double> max_energy;  // only for a module
};

// A [[gate.accept]] entry: an increase that its authors stand by.
struct Acceptance {
  std::string scope;
  double up_to = 0;
  std::string reason;

  bool operator==(const Acceptance&) const = default;
};

// The [gate] table. Percentages are fractions: 20% is 0.2.
struct Limits {
  std::optional<double> max_energy;            // joules for one run of all of head's tests
  double max_increase = 0.2;                   // head against base, like for like
  double min_increase = 0.05;                  // joules for one run of the compared tests; less never fails
  double max_call_increase = 1;                // for a call that the search found
  std::optional<double> max_coverage_drop;     // of branch coverage; one point is 0.01
  std::optional<double> min_changed_coverage;  // of the changed lines, by committed tests
  std::vector<ScopedBudget> budgets;
  std::vector<Acceptance> accepted;
};

// The [measure] table.
struct MeasureSettings {
  std::chrono::milliseconds timeout = std::chrono::minutes(10);  // wall time for all of measuring
  std::optional<Budget> budget;                                  // for searching for costly calls, and timing
  std::vector<std::string> exclude_tags;
  std::string test_command;       // runs the hand-written tests in place of our runner
  bool include_external = false;  // also run the tests that work outside the process tree
  bool wants_joules = true;       // else only results and coverage, which take fewer runs
};

}  // namespace joulegate

// The stage that runs suspect tests again and again under the meter.
#pragma once

#include "compare/counted_change.hpp"

namespace joulegate::compare {

struct CommandJoules {
  std::optional<double> head;
  std::optional<double> base;
};

struct Timing {
  Measurement found;                        // all but the runs and their coverage
  std::optional<CommandJoules> of_command;  // if test_command ran the tests
  Expense cost;
  std::optional<Budget> budget_left;  // for generated calls
};

// It has what the runs left of the timeout, and most of [measure] budget. Throws JobError if a JVM that no
// test has ended fails.
Timing time_sides(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                  const CountedChange& counted);

}  // namespace joulegate::compare

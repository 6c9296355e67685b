// The stage that runs tests and calls again and again under the meter.
#pragma once

#include "compare/test_runs.hpp"

namespace joulegate::compare {

struct CommandJoules {
  std::optional<double> head;
  std::optional<double> base;
};

struct Timing {
  Measurement found;                        // all but the runs and their coverage
  std::optional<CommandJoules> of_command;  // if test_command ran the tests
  Expense cost;
};

// It has what the runs left of the timeout. Throws JobError if a JVM that no test has ended fails.
Timing time_sides(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                  const std::vector<ClassCalls>& calls);

}  // namespace joulegate::compare

// The stage that counts the runs' coverage, and joins it with their results and the timing.
#pragma once

#include "compare/timing.hpp"

namespace joulegate::compare {

struct Summary {
  Measurement measurement;
  Expense cost;
};

Summary summarise(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                  const Timing& timing);

}  // namespace joulegate::compare

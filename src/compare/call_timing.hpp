// The stage that times the calls which the search found, and judges each for one call.
#pragma once

#include "compare/timing.hpp"
#include "model/cost_search.hpp"

namespace joulegate::compare {

// Adds to the timing of the tests. `modules` are those that were searched. Throws JobError if nothing else
// was judged and a JVM fails outside any call.
Timing time_calls(RunContext& context, const MeasureRequest& request, const std::vector<CostModule>& modules,
                  CostResult found, Timing timing);

}  // namespace joulegate::compare

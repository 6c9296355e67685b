// Turns generated calls into a workload: makes their inputs large, and keeps those that behave alike on both
// sides.
#pragma once

#include "compare/workload.hpp"

namespace joulegate::compare {

struct Screened {
  Workload workload;
  std::string fault;                    // why a JVM did not get to its calls, as a clause
  std::optional<EnergyChange> counted;  // of the call that gains most work
};

// Takes one sandboxed, counted JVM on each side. If calls seem to cost more on head, a rough timing in two
// more picks among them. The pairs that follow are new JVMs, so the choice does not bias them. Where calls
// cannot be counted, `wants_any` has the costliest ones timed although none is suspect.
Screened screen_calls(RunContext& context, const MeasureRequest& request, const Module& base,
                      const Module& head, const std::vector<ClassCalls>& calls, bool wants_any);

}  // namespace joulegate::compare

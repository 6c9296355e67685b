// Turns generated calls into a workload: makes their inputs large, and keeps those that behave alike on both
// sides.
#pragma once

#include "compare/workload.hpp"

namespace joulegate::compare {

struct Screened {
  Workload workload;
  std::string fault;  // why a JVM did not get to its calls, as a clause
};

// Takes one sandboxed JVM on each side. A rough timing picks the calls that seem to cost more on head; with
// `wants_any`, the costliest others too. The pairs that follow are new JVMs, so the choice does not bias
// them.
Screened screen_calls(RunContext& context, const MeasureRequest& request, const Module& base,
                      const Module& head, const std::vector<ClassCalls>& calls, bool wants_any);

}  // namespace joulegate::compare

// Names the methods behind a change in energy. Nothing is sampled or counted while it is timed.
#pragma once

#include "compare/workload.hpp"

namespace joulegate::compare {

struct Causes {
  std::vector<MethodCost> methods;
  std::vector<StackCost> stacks;
};

// Shares out the change's joules by stack samples. A sample goes to the innermost changed method, else to the
// innermost one of the project, so a method pays for the JDK and the libraries that it calls. The largest
// increase comes first.
Causes find_causes(RunContext& context, const MeasureRequest& request, const std::vector<Workload>& workloads,
                   const EnergyChange& change);

// The same from samples that were taken already. Without any of head there are no causes.
Causes causes_in(const MeasureRequest& request, const Profiles& samples, const EnergyChange& change);

}  // namespace joulegate::compare

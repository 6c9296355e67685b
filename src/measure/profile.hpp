// Names the methods behind a change in energy. It runs JVMs of its own, never those that are compared.
#pragma once

#include "measure/workload.hpp"

namespace joulegate::measure {

// Shares out the change's joules by stack samples. A sample goes to the innermost changed method, else to the
// innermost one of the project, so a method pays for the JDK and the libraries that it calls. The largest
// increase comes first.
std::vector<MethodCost> find_causes(Lab& lab, const MeasureRequest& request,
                                    const std::vector<Workload>& workloads, const EnergyChange& change);

}  // namespace joulegate::measure

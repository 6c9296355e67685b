// Two flame graphs at one scale, coloured by how much a frame grew or shrank.
#pragma once

#include "model/energy_change.hpp"

namespace joulegate::report {

// Empty without samples.
std::string flame_graph(const std::vector<StackCost>& stacks);

}  // namespace joulegate::report

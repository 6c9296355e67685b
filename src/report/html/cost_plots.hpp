// A small plot for each costly call: its counted work against its size, on both sides.
#pragma once

#include "model/call.hpp"

namespace joulegate::report {

// Empty if none of them grows.
std::string cost_plots(const std::vector<const CostlyCall*>& calls);

}  // namespace joulegate::report

// Coverage and suite energy over the nights.
#pragma once

#include "model/night.hpp"

namespace joulegate::report {

// Empty without a night.
std::string trend_plots(const std::vector<TrendPoint>& trend);

}  // namespace joulegate::report

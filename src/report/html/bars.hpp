// Bar charts that set base against head. Each is empty without data.
#pragma once

#include "model/measurement.hpp"

namespace joulegate::report {

std::string coverage_bars(const Measurement& measurement);
std::string test_bars(const Measurement& measurement);
std::string method_bars(const Measurement& measurement);

}  // namespace joulegate::report

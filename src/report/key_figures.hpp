// The few numbers that a workflow or a dashboard takes from a report.
#pragma once

#include "report/report.hpp"

namespace joulegate::report {

struct KeyFigure {
  std::string name;  // "head-joules"
  double value = 0;
};

// Those that are known. Coverage is in percent, and its deltas are in points.
std::vector<KeyFigure> key_figures(const Report& report);

}  // namespace joulegate::report

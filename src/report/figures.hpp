// The tables that set base against head.
#pragma once

#include "model/measurement.hpp"
#include "report/section.hpp"

namespace joulegate::report {

// Coverage, and the energy that the gate judges.
Table main_figures(const Measurement& measurement);
// Of one run of the affected modules' tests.
Table run_figures(const Measurement& measurement, double grid_intensity);

}  // namespace joulegate::report

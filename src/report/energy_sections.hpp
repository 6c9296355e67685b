// The parts of a document that speak of coverage and joules.
#pragma once

#include "report/report.hpp"
#include "report/section.hpp"

namespace joulegate::report {

Section measurement_section(const Report& report);
Section measurement_details_section(const Report& report);
Section causes_section(const Report& report);
Section acceptance_section(const Report& report);
Section spending_section(const Report& report);

}  // namespace joulegate::report

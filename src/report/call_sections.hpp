// What the search for costly calls found: the evidence against a change, and steep new code.
#pragma once

#include "report/report.hpp"
#include "report/section.hpp"

namespace joulegate::report {

// The calls that are over their limit, in Java, and whatever became cheaper in return.
Section costly_calls_section(const Report& report);
Section timed_calls_section(const Report& report);
Section steep_methods_section(const Report& report);

// All that have a reproducer.
std::vector<const CostlyCall*> calls_in(const Report& report);

}  // namespace joulegate::report

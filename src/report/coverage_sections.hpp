// The changed lines that no committed test runs.
#pragma once

#include "report/report.hpp"
#include "report/section.hpp"

namespace joulegate::report {

// By file and line. A range goes on over lines that have no code.
std::vector<UncoveredLines> find_uncovered_lines(const Report& report);

Section uncovered_section(const Report& report);

}  // namespace joulegate::report

// Where joules go: in generation, and in a project's tests.
#pragma once

#include "report/report.hpp"
#include "report/section.hpp"

namespace joulegate::report {

struct ProfileRow {
  std::string name;
  double joules = 0;
};

// The dearest first. The phases add up to the whole.
std::vector<ProfileRow> phase_rows(const GenerationResult& generation);
std::vector<ProfileRow> method_rows(const GenerationResult& generation);

Section profile_section(const Report& report);

// The hand-written or the generated tests as a whole.
struct TestTotals {
  int classes = 0;
  int tests = 0;
  double joules = 0;
  double complexity = 0;  // the mean of its test classes
  Counts coverage;
};

TestTotals totals_of(const TestCosts& test_costs, bool is_generated);
Counts covered_together(const TestCosts& test_costs);

std::vector<Section> test_costs_sections(const TestCosts& test_costs, const MeterInfo& meter);

}  // namespace joulegate::report

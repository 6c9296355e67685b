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
struct Camp {
  int classes = 0;
  int tests = 0;
  double joules = 0;
  double complexity = 0;  // the mean of its test classes
  Counts coverage;
};

Camp camp_of(const Rivalry& rivalry, bool is_generated);
Counts covered_together(const Rivalry& rivalry);

std::vector<Section> rivalry_sections(const Rivalry& rivalry, const MeterInfo& meter);

}  // namespace joulegate::report

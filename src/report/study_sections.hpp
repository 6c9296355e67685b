// What `compare` tells people of algorithms.
#pragma once

#include "report/report.hpp"
#include "report/section.hpp"

namespace joulegate::report {

// A part of the trials, such as those of the complex classes.
struct Stratum {
  std::string title;
  std::vector<std::vector<Trial>> trials;  // by the study's algorithms
};

// Low and high complexity, then full coverage and not. Without the empty ones.
std::vector<Stratum> strata_of(const Study& study);

std::vector<Section> study_sections(const Study& study, const MeterInfo& meter);

}  // namespace joulegate::report

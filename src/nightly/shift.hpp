// Works through a night's agenda on all cores, batch by batch.
#pragma once

#include "nightly/agenda.hpp"

namespace joulegate::nightly {

struct ShiftResult {
  GenerationResult generation;                  // only the better suites have a source
  std::vector<std::vector<fs::path>> coverage;  // of those, by group; the files last as long as the lab
};

// `baselines` has one for each group of `request`. Each finished batch is kept in the journal.
ShiftResult run_shift(const GenerationRequest& request, const std::vector<const Baseline*>& baselines,
                      Agenda agenda, const Journal& journal, measure::Lab& lab);

}  // namespace joulegate::nightly

// Works through a night's agenda on all cores, batch by batch.
#pragma once

#include "nightly/agenda.hpp"

namespace joulegate::nightly {

struct AgendaResult {
  GenerationResult generation;                  // only the better suites have a source
  std::vector<std::vector<fs::path>> coverage;  // of those, by group; the files last as long as the context
};

// `baselines` has one for each group of `request`. Each finished batch is kept in the journal.
AgendaResult run_agenda(const GenerationRequest& request, const std::vector<const Baseline*>& baselines,
                        Agenda agenda, const Journal& journal, testrun::RunContext& context);

}  // namespace joulegate::nightly

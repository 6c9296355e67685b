// What the base's joulegate.toml decides, so that a change cannot loosen its own gate.
#pragma once

#include "pipeline/workspace.hpp"

namespace joulegate::pipeline {

// Sets `on_base`. For `check` it also puts the base's limits into `settings`, and notes what head would
// change.
void read_base_settings(Workspace& workspace, const Call& call, report::Report& report);

// Generated calls are a workload, so `check` searches every changed class that either side selects, and with
// no less than the base's budget.
config::GenerationTable settings_for_search(const Workspace& workspace,
                                            const std::vector<ClassChange>& changes);

}  // namespace joulegate::pipeline

// The stages of `check` and `refresh`, in order.
#pragma once

#include "pipeline/workspace.hpp"

namespace joulegate::pipeline {

// For `check` it measures, judges and leaves a patch in the report. For `refresh` it writes the suites.
void run_pipeline(const Workspace& workspace, const Call& call, report::Report& report);

}  // namespace joulegate::pipeline

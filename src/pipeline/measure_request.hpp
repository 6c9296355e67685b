// What the tests' runs and the timing need to know of the builds.
#pragma once

#include "pipeline/workspace.hpp"

namespace joulegate::pipeline {

// Unless it `is_judged`, the request has no base and no limits, and asks for no joules.
MeasureRequest measure_request(const Workspace& workspace, const Builds& builds, const Jdk& jdk,
                               bool is_judged);

}  // namespace joulegate::pipeline

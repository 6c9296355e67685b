// `joulegate check`: the pull-request job.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

Ending check(const Call& call);

// Writes into the work tree what `check` offers as a patch.
Ending refresh(const Call& call);

}  // namespace joulegate::commands

// `joulegate warm`: builds HEAD into the state folder, so that the pull requests that start there need not.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

// Writes no report folder.
Ending warm(const Call& call);

}  // namespace joulegate::commands

// `joulegate warm`: builds HEAD into the state folder, so that the pull requests that start there need not.
#pragma once

#include "job/call.hpp"

namespace joulegate::job {

// Writes no report folder.
Ending warm(const Call& call);

}  // namespace joulegate::job

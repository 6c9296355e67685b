// `joulegate check`: the pull-request job.
#pragma once

#include "job/call.hpp"

namespace joulegate::job {

Ending check(const Call& call);

// Writes into the work tree what `check` offers as a patch.
Ending refresh(const Call& call);

}  // namespace joulegate::job

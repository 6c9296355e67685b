// `joulegate regenerate`: the nightly job.
#pragma once

#include "job/call.hpp"

namespace joulegate::job {

struct RegenerateOptions {
  std::string shard = "1/1";
  bool forgets_deletions = false;
};

Ending regenerate(const Call& call, const RegenerateOptions& options);

}  // namespace joulegate::job

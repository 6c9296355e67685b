// `joulegate merge`: joins the shards of a regeneration. It runs none of the project's code.
#pragma once

#include "job/call.hpp"

namespace joulegate::job {

struct MergeOptions {
  std::vector<fs::path> folders;
  bool opens_pull_requests = false;
};

Ending merge(const Call& call, const MergeOptions& options);

}  // namespace joulegate::job

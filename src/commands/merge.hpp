// `joulegate merge`: joins the shards of a regeneration. It runs none of the project's code.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

struct MergeOptions {
  std::vector<fs::path> folders;
  bool opens_pull_requests = false;
};

Ending merge(const Call& call, const MergeOptions& options);

}  // namespace joulegate::commands

// `joulegate regenerate`: the nightly job.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

struct RegenerateOptions {
  std::string shard = "1/1";
};

Ending regenerate(const Call& call, const RegenerateOptions& options);

}  // namespace joulegate::commands

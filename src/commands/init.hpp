// `joulegate init`: writes a starting configuration and a CI job.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

struct InitOptions {
  std::string service;  // "github", "gitlab", "gitea" or "none"; empty: as the repository suggests
  std::string source;   // where CI gets joulegate: "owner/name" on GitHub; empty: where this build came from
};

// Never changes a file that exists.
Ending init(const Call& call, const InitOptions& options);

}  // namespace joulegate::commands

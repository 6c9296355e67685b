// Builds a copy of the repository, going on without generated suites that no longer compile.
#pragma once

#include "project/tool.hpp"
#include "support/error.hpp"

namespace joulegate::project {

// The project's own fault. The message is the build's errors, each on an indented line.
struct BuildFailure : JobError {
  using JobError::JobError;
};

// All paths of the result lie in the copy, and it has no lease. Throws BuildFailure.
Build compile(const BuildRun& run, const BuildRequest& request, const Progress& progress);

// What an earlier compile() returned, if it finished and all that it needs is still in place.
std::optional<Build> find_compiled(const BuildRun& run);

}  // namespace joulegate::project

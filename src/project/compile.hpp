// Builds a copy of the repository, going on without generated suites that no longer compile.
#pragma once

#include "project/build_fault.hpp"
#include "project/tool.hpp"
#include "support/error.hpp"

namespace joulegate::project {

// The message is the build's errors, each on an indented line.
struct BuildFailure : JobError {
  using JobError::JobError;

  bool has_compile_errors = false;
  std::vector<Symptom> symptoms;
  std::string output;  // not to be quoted
};

// All paths of the result lie in the copy, and it has no lease. Throws BuildFailure.
Build compile(const BuildRun& run, const BuildRequest& request, const Progress& progress);

// The same for a copy that has been given the outputs of the one at `built_copy`.
Build describe_as(const fs::path& built_copy, const BuildRun& run);

// What an earlier compile() returned, if it finished and all that it needs is still in place.
std::optional<Build> find_compiled(const BuildRun& run);

}  // namespace joulegate::project

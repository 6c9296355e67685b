// Runs the formatter that a build has, such as Spotless.
#pragma once

#include "project/build.hpp"
#include "support/process.hpp"

namespace joulegate::project {

// Rewrites the sources of those modules that have a formatter, in the build's copy. Stops at the first run
// that fails, and returns that.
ProcessResult run_formatters(const Project& head, const std::vector<const Module*>& modules,
                             const BuildRequest& request);

}  // namespace joulegate::project

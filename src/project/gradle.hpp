// One run of the project's Gradle, with describe.gradle as an init script.
#pragma once

#include "project/tool.hpp"

namespace joulegate::project {

// Compiles classes and tests. Throws JobError only if Gradle cannot be started.
ProcessResult run_gradle(const BuildRun& run, const BuildRequest& request);

// Differs wherever the same files could be built or described differently.
std::uint64_t gradle_settings_hash(const BuildRequest& request);

}  // namespace joulegate::project

// One run of the project's Maven, with the extension of jvm/java/maven in it.
#pragma once

#include "project/tool.hpp"

namespace joulegate::project {

// Compiles classes and tests. Throws JobError only if Maven cannot be started.
ProcessResult run_maven(const BuildRun& run, const BuildRequest& request);

// Differs wherever the same files could be built or described differently.
std::uint64_t maven_settings_hash(const BuildRequest& request);

}  // namespace joulegate::project

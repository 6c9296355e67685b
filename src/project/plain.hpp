// One run of the build_command of a project that has neither Maven nor Gradle.
#pragma once

#include "project/tool.hpp"

namespace joulegate::project {

// Throws UsageError if the settings contradict each other, and BuildFailure if they do not fit the result.
ProcessResult run_plain(const BuildRun& run, const BuildRequest& request);

// Gives a commit's copy those entries of class_path that git ignores in the work tree.
void link_ignored_libraries(const git::Repository& repository, const BuildRun& run,
                            const BuildRequest& request);

// Differs wherever the same files could be built or described differently.
std::uint64_t plain_settings_hash(const BuildRequest& request);

}  // namespace joulegate::project

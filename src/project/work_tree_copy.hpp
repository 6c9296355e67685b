// Head is built in a copy, because a build may rewrite sources and would fight the user's IDE over "target".
#pragma once

#include "git/repository.hpp"

namespace joulegate::project {

// Leaves out git's own files, the build tool's output and `builds`, the folder that holds the copies. A
// folder that git ignores may be huge, so it becomes a link to the original.
void copy_work_tree(const git::Repository& repository, const fs::path& builds, const fs::path& destination,
                    bool is_gradle);

}  // namespace joulegate::project

// Takes suites to the user: as a patch, or into the work tree.
#pragma once

#include "job/workspace.hpp"

namespace joulegate::job {

report::Patch make_patch(const std::vector<FileEdit>& edits, const Workspace& workspace);

// A file that has changed since it was read is someone's work, and stays.
void apply_edits(const std::vector<FileEdit>& edits, const fs::path& root, report::Report& report);

}  // namespace joulegate::job

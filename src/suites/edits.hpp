// Takes suites to the user: as a patch, or into the work tree.
#pragma once

#include "model/diff.hpp"
#include "report/report.hpp"

namespace joulegate::suites {

report::Patch make_patch(const std::vector<FileEdit>& edits, const fs::path& root,
                         const fs::path& report_folder);

// A file that has changed since it was read is someone's work, and stays.
void apply_edits(const std::vector<FileEdit>& edits, const fs::path& root, report::Report& report);

}  // namespace joulegate::suites

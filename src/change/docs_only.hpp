// Tells, without Maven or a JVM, that a change cannot affect the build.
#pragma once

#include "model/diff.hpp"

namespace joulegate::change {

// Whether every file of the diff is Markdown, text or an image outside all source and resource folders of the
// project at `project_directory`. True of an empty diff, and false when in doubt.
bool is_docs_only(const Diff& diff, const fs::path& project_directory);

// The paths of the diff, old and new, without such files and without the CI's and joulegate's settings.
std::vector<fs::path> build_inputs(const Diff& diff, const fs::path& project_directory);

}  // namespace joulegate::change

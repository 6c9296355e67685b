// Compares a commit with the work tree, on a copy of the index.
#pragma once

#include "model/diff.hpp"

namespace joulegate::git {

Diff diff_work_tree(const fs::path& root, const fs::path& index, const std::string& commit);

}  // namespace joulegate::git

// Makes patches for `git apply`.
#pragma once

#include <string>
#include <vector>

#include "model/diff.hpp"

namespace joulegate::git {

// Paths are relative to the repository's root. Empty if no edit changes anything.
std::string make_patch(const std::vector<FileEdit>& edits);

// The lines of the new content that the edit adds or changes, from 1 and sorted.
std::vector<int> changed_lines(const FileEdit& edit);

}  // namespace joulegate::git

// Makes patches for `git apply`.
#pragma once

#include <string>
#include <vector>

#include "model/diff.hpp"

namespace joulegate::git {

// Paths are relative to the repository's root. Empty if no edit changes anything.
std::string make_patch(const std::vector<FileEdit>& edits);

// For each edit, the lines of the new content that it adds or changes, from 1 and sorted.
std::vector<std::vector<int>> changed_lines(const std::vector<FileEdit>& edits);

}  // namespace joulegate::git

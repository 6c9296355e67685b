// Writes a commit's files into a folder, with an index of its own.
#pragma once

#include <string>

#include "support/files.hpp"

namespace joulegate::git {

// `root` is the top of a work tree, whose line ends, filters and sparse rules apply.
void write_files(const fs::path& root, const std::string& commit, const fs::path& folder);

}  // namespace joulegate::git

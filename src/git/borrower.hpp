// Writes a repository that reads another's objects, and can change nothing of it.
#pragma once

#include "git/handles.hpp"

namespace joulegate::git {

// Creates `folder`/.git, with its HEAD and index at `commit`.
void write_borrower(git_repository* lender, const std::string& commit, const fs::path& folder);

}  // namespace joulegate::git

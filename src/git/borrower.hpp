// Writes a repository that reads another's objects, and can change nothing of it.
#pragma once

#include <string>

#include "support/files.hpp"

namespace joulegate::git {

// Creates `folder`/.git, with its HEAD and index at `commit`. `original` is the lender's common ".git".
void write_borrower(const fs::path& lender, const fs::path& original, const std::string& commit,
                    const fs::path& folder);

}  // namespace joulegate::git

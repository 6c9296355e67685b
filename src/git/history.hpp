// How files were changed in the past.
#pragma once

#include <map>

#include "git/repository.hpp"

namespace joulegate::git {

struct PastEdit {
  std::string commit;
  std::string old_blob;
  std::string new_blob;  // empty if the file was deleted
};

// By path, and the latest first.
using PastEdits = std::map<fs::path, std::vector<PastEdit>>;

// The changes to, and deletions of, these files, as far back as the clone goes. Throws JobError.
PastEdits past_edits(const Repository& repository, const std::vector<fs::path>& files);

}  // namespace joulegate::git

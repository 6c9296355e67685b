#include "git/sparse.hpp"

#include <algorithm>

#include "git/local.hpp"
#include "support/text.hpp"

namespace joulegate::git {

SparseCheckout::SparseCheckout(const fs::path& root) {
  for (const std::string& entry : split(ask(root, "read git's index", {{"ls-files", "-z", "-t"}}), '\0')) {
    const bool is_skipped = entry.starts_with("S ");
    for (fs::path path = entry.substr(2); !path.empty(); path = path.parent_path())
      is_left_out_.try_emplace(path, true).first->second &= is_skipped;
  }
}

bool SparseCheckout::leaves_out(const fs::path& path) const {
  const auto known = is_left_out_.find(path);
  return known != is_left_out_.end() ? known->second : !path.empty() && leaves_out(path.parent_path());
}

Diff SparseCheckout::narrowed(Diff diff) const {
  const auto is_absent = [&](const fs::path& path) {
    return leaves_out(path) && !fs::exists(fs::symlink_status(diff.root / path));
  };
  for (FileChange& file : diff.files) {
    if (file.kind != ChangeKind::Renamed) continue;
    if (is_absent(file.path)) {
      file = {ChangeKind::Deleted, file.old_path, file.old_path};
    } else if (is_absent(file.old_path)) {
      file = {ChangeKind::Added, file.path, file.path};
    }
  }
  std::erase_if(diff.files, [&](const FileChange& file) { return is_absent(file.path); });
  std::ranges::sort(diff.files, {}, &FileChange::path);
  return diff;
}

}  // namespace joulegate::git

#include "git/work_tree_diff.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "git/local.hpp"
#include "support/text.hpp"

namespace joulegate::git {

Diff diff_work_tree(const fs::path& root, const fs::path& index, const std::string& commit) {
  const TempDir scratch;
  const fs::path own_index = scratch.path() / "index";
  if (fs::exists(index)) {
    fs::copy_file(index, own_index);
    // By its time git knows which files may have changed since without a new time of their own.
    fs::last_write_time(own_index, fs::last_write_time(index));
  }
  const auto git = [&](std::vector<std::string> arguments, std::string input = "") {
    return split(ask(root, "compare the work tree with " + commit,
                     {std::move(arguments), std::move(input), {{"GIT_INDEX_FILE", own_index}}}),
                 '\0');
  };

  Diff diff{.root = root};
  // `git add` would write objects. An entry without a file's times is read from the work tree, whatever
  // its id.
  std::string untracked;
  for (const std::string& path : git({"ls-files", "-z", "--others", "--exclude-standard"})) {
    if (path.ends_with('/')) {
      diff.files.push_back({ChangeKind::Added, path, path});  // a repository of its own
    } else {
      untracked += fmt::format("100644 {}\t{}{}", commit, path, '\0');
    }
  }
  if (!untracked.empty()) git({"update-index", "-z", "--index-info"}, untracked);

  const std::vector<std::string> fields =
      git({"-c", "diff.autoRefreshIndex=true", "diff", "-z", "--name-status", "--find-renames", "--no-color",
           "--ignore-submodules=none", commit, "--"});
  for (std::size_t at = 0; at + 1 < fields.size(); ++at) {
    const char status = fields[at].front();
    const fs::path old_path = fields[++at];
    diff.files.push_back({.kind = status == 'A'   ? ChangeKind::Added
                                  : status == 'D' ? ChangeKind::Deleted
                                  : status == 'R' ? ChangeKind::Renamed
                                                  : ChangeKind::Changed,
                          .path = status == 'R' ? fs::path(fields.at(++at)) : old_path,
                          .old_path = old_path});
  }
  std::ranges::sort(diff.files, {}, &FileChange::path);
  return diff;
}

}  // namespace joulegate::git

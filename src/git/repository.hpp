// Reads a git repository through the git program, which knows every format that it can write. Nothing here
// changes its index, refs or work tree. A partial clone gains the files that are read, as with any git
// command.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "git/sparse.hpp"
#include "model/diff.hpp"

namespace joulegate::git {

// Commits are full hexadecimal ids, and paths are relative to root(). Failures are JobErrors.
class Repository {
 public:
  // Opens the repository that `folder` lies in.
  explicit Repository(const fs::path& folder);

  // The top of the work tree: absolute, without symbolic links.
  const fs::path& root() const { return root_; }

  std::string head() const;
  bool is_shallow() const;
  // Whether it was cloned with a filter, and so lacks files of other commits.
  bool is_partial() const;

  // The patterns of a sparse checkout, else empty. What they leave out is in no diff, listing or written
  // tree.
  const std::string& sparse_rules() const { return sparse_rules_; }

  // Empty without such a remote.
  std::string origin_url() const;

  // The branch that changes usually go to: origin's default branch, else main or master.
  std::optional<std::string> default_base() const;

  // The commit at which HEAD left `base`, which is any revision. A branch that exists only on the remote,
  // as after a checkout in CI, is found under its plain name too.
  std::string merge_base(const std::string& base) const;

  std::string tree_id(const std::string& commit) const;

  // From `commit` to the work tree, with uncommitted and untracked files, and without ignored ones.
  Diff diff_to_work_tree(const std::string& commit) const;

  // None if the commit has no such file.
  std::optional<std::string> read(const std::string& commit, const fs::path& path) const;

  // The files of a commit whose names match a pattern of the shell, in any folder.
  std::vector<fs::path> find(const std::string& commit, const std::string& pattern) const;

  // The symbolic links of a commit, with their targets.
  std::map<fs::path, std::string> links(const std::string& commit) const;

  // Writes the files of a commit into `folder` as a checkout would, with the submodules that are at hand.
  void write_tree(const std::string& commit, const fs::path& folder) const;

  // Makes `folder` a repository of its own at `commit`, for builds that ask git for a version. It borrows the
  // objects, and has copies of the branches and tags, but no remote, hook or credential.
  void lend_history(const std::string& commit, const fs::path& folder) const;

  // None if the clone lacks it.
  std::optional<std::string> read_blob(const std::string& id) const;

  // Git never ignores what it tracks. The path need not exist: that of a folder then ends in a slash.
  bool ignores(const fs::path& path) const;
  // The outermost files and folders of the work tree that git ignores.
  std::set<std::string> ignored_paths() const;

 private:
  struct Blob {
    std::string id;
    bool is_link = false;
  };

  bool is_set(const std::string& key) const;
  std::optional<std::string> resolve(const std::string& revision) const;
  SparseCheckout sparse_checkout() const;
  const std::map<std::string, Blob>& blobs_of(const std::string& commit) const;

  fs::path root_;
  fs::path common_folder_;
  fs::path index_;
  std::string sparse_rules_;
  mutable std::map<std::string, std::map<std::string, Blob>> listings_;  // by commit and path
};

}  // namespace joulegate::git

#include "git/repository.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include "git/borrower.hpp"
#include "git/checkout.hpp"
#include "git/local.hpp"
#include "git/sparse.hpp"
#include "git/work_tree_diff.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::git {
namespace {

constexpr std::string_view unshallow_advice =
    "Fetch the history with `git fetch --unshallow`, or in CI set `fetch-depth: 0` (GitHub) or "
    "`GIT_DEPTH: 0` (GitLab).";

fs::path find_root(const fs::path& start) {
  std::error_code unreadable;
  for (fs::path folder = fs::weakly_canonical(fs::absolute(start));; folder = folder.parent_path()) {
    if (fs::is_regular_file(folder / ".git", unreadable) || fs::exists(folder / ".git/HEAD", unreadable))
      return folder;
    if (folder.filename() != ".git" && fs::exists(folder / "HEAD", unreadable) &&
        fs::exists(folder / "objects", unreadable)) {
      throw JobError(fmt::format(
          "the git repository at {} has no work tree. Run joulegate in a checkout of it.", start.string()));
    }
    if (!folder.has_relative_path()) break;
  }
  throw JobError(
      fmt::format("{} is not in a git repository. Run joulegate in a checkout, or name one with -C.",
                  fs::absolute(start).lexically_normal().string()));
}

}  // namespace

Repository::Repository(const fs::path& folder) : root_(find_root(folder)) {
  const std::vector<std::string> paths = split(
      ask(root_, "open the git repository at " + root_.string(),
          {{"rev-parse", "--git-common-dir", "--git-path", "index", "--git-path", "info/sparse-checkout"}}),
      '\n');
  common_folder_ = fs::weakly_canonical(root_ / paths.at(0));
  index_ = root_ / paths.at(1);
  if (const auto rules = read_if_present(root_ / paths.at(2)); rules && is_set("core.sparseCheckout"))
    sparse_rules_ = *rules;
}

bool Repository::is_set(const std::string& key) const {
  return try_ask(root_, {{"config", "--type=bool", "--get", key}}) == "true";
}

// A partial clone would fetch a commit that it lacks, with all of its history.
std::optional<std::string> Repository::resolve(const std::string& revision) const {
  return try_ask(
      root_, {.arguments = {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"},
              .variables = {{"GIT_ALLOW_PROTOCOL", "none"}}});
}

std::string Repository::head() const {
  const std::optional<std::string> id = resolve("HEAD");
  if (!id) throw JobError("the current branch has no commit yet. Commit the project first.");
  return *id;
}

bool Repository::is_shallow() const { return fs::exists(common_folder_ / "shallow"); }

bool Repository::is_partial() const { return is_set("remote.origin.promisor"); }

std::string Repository::origin_url() const {
  return try_ask(root_, {{"config", "--get", "remote.origin.url"}}).value_or("");
}

std::optional<std::string> Repository::default_base() const {
  for (const char* name : {"origin/HEAD", "origin/main", "origin/master", "main", "master"}) {
    if (resolve(name)) return name;
  }
  return std::nullopt;
}

std::string Repository::merge_base(const std::string& base) const {
  const std::string head_id = head();
  std::optional<std::string> base_id = resolve(base);
  if (!base_id) base_id = resolve("origin/" + base);
  if (!base_id && is_shallow())
    throw JobError(fmt::format("the base \"{}\" is not in this shallow clone. {}", base, unshallow_advice));
  if (!base_id) {
    throw JobError(fmt::format(
        "the base \"{}\" is no branch, tag or commit of this repository. Check the name, or `git fetch` it.",
        base));
  }
  if (const auto found = try_ask(root_, {{"merge-base", head_id, *base_id}})) return *found;
  if (is_shallow()) {
    throw JobError(fmt::format("this shallow clone ends before the commit where HEAD left \"{}\". {}", base,
                               unshallow_advice));
  }
  ask(root_, "find where HEAD left " + base, {{"rev-list", "--quiet", head_id, *base_id}});
  throw JobError(fmt::format(
      "HEAD and \"{}\" have no commit in common. Give --base the branch that this change started from.",
      base));
}

std::string Repository::tree_id(const std::string& commit) const {
  return first_line(ask(root_, "read the commit " + commit, {{"rev-parse", "--verify", commit + "^{tree}"}}));
}

SparseCheckout Repository::sparse_checkout() const {
  return sparse_rules_.empty() ? SparseCheckout() : SparseCheckout(root_);
}

Diff Repository::diff_to_work_tree(const std::string& commit) const {
  return sparse_checkout().narrowed(diff_work_tree(root_, index_, commit));
}

const std::map<std::string, Repository::Blob>& Repository::blobs_of(const std::string& commit) const {
  if (const auto known = listings_.find(commit); known != listings_.end()) return known->second;
  std::map<std::string, Blob> blobs;
  // Each is "MODE TYPE ID<tab>PATH".
  for (const std::string& entry :
       split(ask(root_, "list the files of " + commit, {{"ls-tree", "-r", "-z", commit}}), '\0')) {
    const std::size_t tab = entry.find('\t');
    const std::vector<std::string> words = split(entry.substr(0, tab), ' ');
    if (words.at(1) == "blob") blobs[entry.substr(tab + 1)] = {words.at(2), words[0] == "120000"};
  }
  return listings_[commit] = std::move(blobs);
}

std::optional<std::string> Repository::read(const std::string& commit, const fs::path& path) const {
  const auto& blobs = blobs_of(commit);
  const auto blob = blobs.find(path.lexically_normal());
  if (blob == blobs.end()) return std::nullopt;
  return ask(root_, "read " + path.string(), {{"cat-file", "blob", blob->second.id}});
}

std::vector<fs::path> Repository::find(const std::string& commit, const std::string& pattern) const {
  const SparseCheckout sparse = sparse_checkout();
  std::vector<fs::path> found;
  for (const auto& [path, blob] : blobs_of(commit)) {
    if (::fnmatch(pattern.c_str(), fs::path(path).filename().c_str(), 0) == 0 && !sparse.leaves_out(path))
      found.emplace_back(path);
  }
  return found;
}

std::map<fs::path, std::string> Repository::links(const std::string& commit) const {
  const SparseCheckout sparse = sparse_checkout();
  std::map<fs::path, std::string> found;
  for (const auto& [path, blob] : blobs_of(commit)) {
    if (blob.is_link && !sparse.leaves_out(path)) found[path] = read(commit, path).value_or("");
  }
  return found;
}

void Repository::write_tree(const std::string& commit, const fs::path& folder) const {
  write_files(root_, commit, folder);
}

void Repository::lend_history(const std::string& commit, const fs::path& folder) const {
  write_borrower(root_, common_folder_, commit, folder);
}

std::optional<std::string> Repository::read_blob(const std::string& id) const try {
  return ask(root_, "read " + id, {{"cat-file", "blob", id}});
} catch (const JobError&) {
  return std::nullopt;
}

bool Repository::ignores(const fs::path& path) const {
  return try_ask(root_, {{"check-ignore", "--quiet", "--", "." / path}}).has_value();
}

std::set<std::string> Repository::ignored_paths() const {
  std::set<std::string> paths;
  for (const std::string& entry :
       split(ask(root_, "list the files that git ignores",
                 {{"status", "--porcelain", "-z", "--ignored=matching", "--untracked-files=all",
                   "--no-renames", "--ignore-submodules=all"}}),
             '\0')) {
    if (entry.starts_with("!! "))
      paths.insert(entry.substr(3, entry.size() - (entry.ends_with('/') ? 4 : 3)));
  }
  return paths;
}

}  // namespace joulegate::git

#include "git/push.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::git {
namespace {

constexpr const char* author = "joulegate";

class Pusher {
 public:
  Pusher(const PatchCommit& commit, const Access& access) : commit_(commit), program_(access) {
    git("make a repository", {"init", "--quiet", "--template="});
  }

  std::string ref() const { return "refs/heads/" + commit_.branch; }

  bool has_branch() {
    return !git("look for the branch", {"ls-remote", "--quiet", "--", commit_.url, ref()}, true).empty();
  }

  // Returns its id.
  std::string fetch(const std::string& revision) {
    git("fetch the branch", {"fetch", "--quiet", "--no-tags", "--depth=1", "--", commit_.url, revision},
        true);
    return git("read the branch", {"rev-parse", "FETCH_HEAD"});
  }

  std::string describe(const std::string& id, const std::string& format) {
    return git("read the branch", {"log", "-1", "--no-show-signature", "--format=" + format, id});
  }

  bool is_ours(const std::string& id) { return describe(id, "%an %cn") == fmt::format("{0} {0}", author); }

  // The parent must have been fetched. Returns the new commit.
  std::string push(const std::string& force) {
    write_file(folder_.path() / "patch", commit_.patch);
    write_file(folder_.path() / "message", commit_.message);
    git("read the branch", {"read-tree", commit_.parent});
    git("apply the patch to the branch", {"apply", "--cached", "--whitespace=nowarn", "patch"});
    std::string id = git("commit", {"-c", std::string("user.name=") + author, "-c",
                                    "user.email=joulegate@noreply.invalid", "commit-tree", "--no-gpg-sign",
                                    "-p", commit_.parent, "-F", "message", git("commit", {"write-tree"})});
    git("push", {"push", "--quiet", force, "--", commit_.url, id + ":" + ref()}, true);
    return id;
  }

 private:
  std::string git(const std::string& action, const std::vector<std::string>& arguments,
                  bool logs_in = false) {
    const ProcessResult result = program_.run(folder_.path(), arguments, logs_in);
    if (!result.succeeded()) throw JobError(fmt::format("cannot {}: {}", action, complaint_in(result)));
    return std::string(trim(result.output));
  }

  const PatchCommit& commit_;
  TempDir folder_;
  Program program_;
};

}  // namespace

std::string push_patch(const PatchCommit& commit, const Access& access) {
  Pusher pusher(commit, access);
  if (pusher.fetch(pusher.ref()) != commit.parent)
    throw JobError("the branch has moved on since this job began");
  // Each commit starts a job, which may find yet another test.
  if (pusher.describe(commit.parent, "%an") == author)
    throw JobError("the branch's last commit is joulegate's own");
  return pusher.push("--no-force");
}

bool replace_branch(const PatchCommit& commit, const std::vector<std::string>& settled_tips,
                    const Access& access) {
  Pusher pusher(commit, access);
  const std::string tip = pusher.has_branch() ? pusher.fetch(pusher.ref()) : "";
  if (!tip.empty() && std::ranges::count(settled_tips, tip) == 0 && !pusher.is_ours(tip)) return false;
  pusher.fetch(commit.parent);
  pusher.push(fmt::format("--force-with-lease={}:{}", pusher.ref(), tip));
  return true;
}

bool has_others_work(const std::string& url, const std::string& branch, const Access& access) {
  const PatchCommit place{url, branch};
  Pusher pusher(place, access);
  return pusher.has_branch() && !pusher.is_ours(pusher.fetch(pusher.ref()));
}

}  // namespace joulegate::git

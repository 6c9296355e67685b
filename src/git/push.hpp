// Commits a patch to a branch on a server.
#pragma once

#include "git/program.hpp"

namespace joulegate::git {

struct PatchCommit {
  std::string url;
  std::string branch;
  std::string parent;
  std::string patch;
  std::string message;
};

// Both work in a repository of their own, as the project's build could have written to the checkout's, and
// throw JobError.

// The branch must still be at the parent. Never forces, and never adds to a commit of its own. Returns the
// new commit.
std::string push_patch(const PatchCommit& commit, const Access& access);

// Makes the branch the parent and this one commit. Returns false, and leaves it, if its tip is a person's
// work and not among `settled_tips`.
bool replace_branch(const PatchCommit& commit, const std::vector<std::string>& settled_tips,
                    const Access& access);

// Whether the branch's tip is a person's work.
bool has_others_work(const std::string& url, const std::string& branch, const Access& access);

}  // namespace joulegate::git

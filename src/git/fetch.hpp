// Brings into a CI job's clone what it lacks of the base.
#pragma once

#include "git/program.hpp"
#include "git/repository.hpp"
#include "model/progress.hpp"

namespace joulegate::git {

class Fetcher {
 public:
  Fetcher(const Repository& repository, Access access, Progress progress);

  // With the first of `bases` that the clone has, or can get from "origin". Throws JobError if there is none.
  std::string merge_base(const std::vector<std::string>& bases);
  // Of a shallow clone, as far as that can be had in one try.
  void get_history();
  // Of a partial clone.
  void get_files_of(const std::string& commit);
  // Where `diff` moves one to another commit.
  void get_submodules_of(const std::string& commit, const Diff& diff);

 private:
  std::optional<std::string> try_merge_base(const std::string& base);
  bool fetch(const std::string& base, int more_commits);

  const Repository& repository_;
  Program program_;
  Progress progress_;
  std::string problem_;    // why there is no merge base
  std::string complaint_;  // of the first fetch that failed
};

}  // namespace joulegate::git

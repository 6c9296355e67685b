// Builds head and base, each in a folder of its own, and says what was built.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "config/settings.hpp"
#include "git/repository.hpp"
#include "model/jdk.hpp"
#include "model/progress.hpp"
#include "model/project.hpp"
#include "support/environment.hpp"

namespace joulegate::project {

struct BuildRequest {
  fs::path directory;  // of the top build file in the work tree: see find_project()
  Jdk jdk;
  std::vector<std::string> build_args;
  fs::path state_dir;     // builds go to its folder "builds"
  Environment passed_on;  // to the build, though they may be tokens
  config::PlainTable plain;
  // Relative to the repository's root. Only the modules that these can affect are described, and built with
  // what they need. Empty: all.
  std::vector<fs::path> changed;
};

struct Build {
  Project project;
  std::vector<BrokenSuite> broken_suites;
  // The project's files stay in place for as long as a copy of this value lives.
  std::shared_ptr<const void> lease;
};

struct BaseBuild {
  std::optional<Build> build;
  std::string failure;  // if there is no build: why, as a sentence that quoted errors may follow
  bool from_cache = false;
};

// Compiles the work tree's classes and tests. Throws JobError with the build's errors.
Build build_head(const git::Repository& repository, const BuildRequest& request, const Progress& progress);

// The same for a commit, unless the state folder already has that build.
BaseBuild build_base(const git::Repository& repository, const std::string& commit,
                     const BuildRequest& request, const Progress& progress);

}  // namespace joulegate::project

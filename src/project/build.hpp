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
  std::vector<fs::path> left_out;  // of the copies, such as the report's files
};

struct Build {
  Project project;
  std::vector<BrokenSuite> broken_suites;
  // The project's files stay in place for as long as a copy of this value lives.
  std::shared_ptr<const void> lease;
  // For build_base(): the ignored code that the build wrote anew, and the complaints that did not stop it.
  std::vector<std::string> remade_inputs;
  std::vector<std::string> harmless_lines;
  std::string
      key;  // of a base: the same for the same tree, settings and inputs, whichever modules were built
};

struct BaseBuild {
  std::optional<Build> build;
  std::string failure;  // if there is no build: why, as a sentence that quoted errors may follow
  bool from_cache = false;
};

// What tells the base's own faults from the machine's, and head's output from the inputs of both.
struct BuiltHead {
  const Build& build;
  const BuildRequest& request;
  const Diff& diff;
};

// Compiles the work tree's classes and tests. Throws JobError with the build's errors.
Build build_head(const git::Repository& repository, const BuildRequest& request, const Progress& progress);

// The same without the build tool, if `changed` are small edits of Java sources since `base`.
std::optional<Build> build_head_from(const Build& base, const git::Repository& repository,
                                     const BuildRequest& request, const Diff& diff,
                                     const std::vector<fs::path>& changed, const Progress& progress);

// A build of all the commit's modules that the state folder has.
std::optional<Build> find_built_base(const git::Repository& repository, const std::string& commit,
                                     const BuildRequest& request);

// Compiles a commit, unless the state folder already has that build. `request` has the base's own
// settings, and head's are tried if those fail. There is no build only if the base has no project yet, or its
// own files are at fault: any other failure is a JobError.
BaseBuild build_base(const git::Repository& repository, const std::string& commit,
                     const BuildRequest& request, const Progress& progress, const BuiltHead* head = nullptr);

}  // namespace joulegate::project

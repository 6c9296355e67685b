// The stages that `check` and `changes` share: from the current folder to the changed classes.
#pragma once

#include <optional>
#include <string>

#include "git/repository.hpp"
#include "pipeline/call.hpp"
#include "project/build.hpp"

namespace joulegate::pipeline {

// A project in a work tree, and how it differs from its base.
struct Workspace {
  git::Repository repository;
  fs::path project_directory;
  config::Settings settings;  // with the base's limits
  std::string base;           // the merge base
  Diff diff;
  config::Settings on_base;  // its [project] and [generation] are the base's own

  // Relative to the repository's root. A symbolic link stands for itself, as it does in git.
  fs::path path_of(const fs::path& file) const;
};

struct Builds {
  project::Build head;
  std::optional<project::Build> base;
  ChangeSet changes;
  project::BuildRequest request;
};

// The nearest folder whose settings have a build_command, else the top of the Maven or Gradle project.
fs::path project_folder(const config::Overrides& overrides, const fs::path& repository_root);

// Without `base`, `diff` and `on_base`.
Workspace open_project(const Call& call, report::Report& report);

// Starts no process, except git where a CI job's clone lacks the base.
Workspace open_workspace(const Call& call, report::Report& report);

// Whether the files alone show that there is nothing to build. Then the report says so.
bool report_if_nothing_to_build(const Workspace& workspace, report::Report& report);

project::BuildRequest build_request(const Workspace& workspace, const Jdk& jdk, const Call& call);

// For tests and generation: the newest toolchain that the build names, unless the call names a JDK.
Jdk jdk_for_tests(const Project& project, const Workspace& workspace, const Jdk& of_build);

fs::path state_folder(const config::Settings& settings, Environment environment);

Builds build_and_compare(const Workspace& workspace, const Jdk& jdk, const Call& call,
                         report::Report& report);

}  // namespace joulegate::pipeline

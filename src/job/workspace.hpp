// The stages that `check` and `changes` share: from the current folder to the changed classes.
#pragma once

#include <optional>
#include <string>

#include "git/repository.hpp"
#include "job/call.hpp"
#include "project/build.hpp"

namespace joulegate::job {

// A project in a work tree, and how it differs from its base.
struct Workspace {
  git::Repository repository;
  fs::path project_directory;
  config::Settings settings;  // with the base's limits
  std::string base;           // the merge base
  Diff diff;
};

struct Builds {
  project::Build head;
  std::optional<project::Build> base;
  ChangeSet changes;
  fs::path state_dir;
};

// Starts no process.
Workspace open_workspace(const Call& call, report::Report& report);

// Whether the files alone show that there is nothing to build. Then the report says so.
bool report_if_nothing_to_build(const Workspace& workspace, report::Report& report);

Builds build_and_compare(const Workspace& workspace, const Jdk& jdk, const Call& call,
                         report::Report& report);

}  // namespace joulegate::job

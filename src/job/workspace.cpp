#include "job/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "change/compare.hpp"
#include "change/docs_only.hpp"
#include "config/limit_changes.hpp"
#include "forge/github.hpp"
#include "project/layout.hpp"
#include "report/folder.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::job {
namespace {

std::string find_base(const git::Repository& repository, const std::string& chosen,
                      const Environment& environment) {
  if (!chosen.empty()) return repository.merge_base(chosen);
  const std::vector<std::string> implied = forge::implied_bases(environment);
  for (const std::string& revision : implied) {
    try {
      return repository.merge_base(revision);
    } catch (const JobError&) {
      // Falling back on the default branch would blame this change for those of others.
      if (&revision == &implied.back()) throw;
    }
  }
  if (const auto branch = repository.default_base()) return repository.merge_base(*branch);
  throw JobError(
      "there is no base to compare with: the repository has no default branch, main or master. Name one with "
      "--base.");
}

// A symbolic link stands for itself, as it does in git.
fs::path path_in_repository(const Workspace& workspace, const fs::path& file) {
  const fs::path absolute = fs::absolute(file);
  return (fs::weakly_canonical(absolute.parent_path()) / absolute.filename())
      .lexically_relative(workspace.repository.root());
}

void take_limits_from_base(Workspace& workspace, const Call& call, report::Report& report) {
  config::Settings& settings = workspace.settings;
  const fs::path& chosen = settings.run.config_file.value;
  const fs::path path = path_in_repository(
      workspace, chosen.empty() ? workspace.project_directory / config::default_file_name : chosen);
  if (*path.begin() == "..") return;
  const auto text = workspace.repository.read(workspace.base, path);
  if (!text) return;
  try {
    const config::Settings guarded =
        config::with_base_limits(settings, {"the base's " + path.string(), *text}, call.overrides);
    if (const config::Words edits = config::limit_changes(guarded, settings); !edits.empty()) {
      report.notes.push_back(fmt::format(
          "This change edits [gate] or [measure] in {}: {}. The base's values apply until it is merged.",
          path.string(), join(edits, "; ")));
    }
    settings = guarded;
  } catch (const UsageError& error) {
    // Otherwise no change could ever mend the file.
    report.warnings.push_back(
        fmt::format("Head's limits apply, because the base's cannot be read: {}", error.what()));
  }
}

// An earlier report in a folder that git does not ignore is no part of the change.
void drop_own_files(Workspace& workspace) {
  for (const char* name : report::report_files) {
    const fs::path own = path_in_repository(workspace, workspace.settings.run.report_dir.value / name);
    std::erase_if(workspace.diff.files, [&](const FileChange& file) { return file.path == own; });
  }
}

fs::path state_folder(const config::Settings& settings, Environment environment) {
  if (!settings.run.state_dir.value.empty()) return fs::absolute(settings.run.state_dir.value);
  const fs::path cache_home = environment["XDG_CACHE_HOME"];
  const fs::path home = environment["HOME"];
  if (cache_home.is_absolute() || home.is_absolute()) {
    fs::path folder = (cache_home.is_absolute() ? cache_home : home / ".cache") / "joulegate";
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error) return folder;
  }
  return fs::absolute(".joulegate/state");  // a container's user may have no home
}

}  // namespace

Workspace open_workspace(const Call& call, report::Report& report) {
  // `informational` covers errors too, so it is taken from each source as soon as that is known.
  const auto take_informational = [&](const config::Settings& settings) {
    report.informational = report.job == report::Job::Check && settings.gate.informational.value;
  };
  take_informational(config::load(std::nullopt, call.overrides));

  Workspace workspace{git::Repository(fs::current_path())};
  const git::Repository& repository = workspace.repository;
  workspace.project_directory = project::find_project(fs::current_path(), repository.root());
  workspace.settings =
      config::load(config::find_file(call.overrides, workspace.project_directory), call.overrides);
  take_informational(workspace.settings);

  workspace.base = find_base(repository, workspace.settings.run.base.value, call.overrides.environment);
  report.commits = {workspace.base, repository.head()};
  if (report.job == report::Job::Check) take_limits_from_base(workspace, call, report);
  take_informational(workspace.settings);

  workspace.diff = repository.diff_to_work_tree(workspace.base);
  drop_own_files(workspace);
  return workspace;
}

bool report_if_nothing_to_build(const Workspace& workspace, report::Report& report) {
  if (!change::is_docs_only(workspace.diff, workspace.project_directory)) return false;
  report.changes.emplace();
  report.notes.emplace_back(workspace.diff.files.empty()
                                ? "Nothing differs from the base."
                                : "Only documentation changed, so nothing was built or run.");
  return true;
}

Builds build_and_compare(const Workspace& workspace, const Jdk& jdk, const Call& call,
                         report::Report& report) {
  const project::BuildRequest request{
      .directory = workspace.project_directory,
      .jdk = jdk,
      .build_args = workspace.settings.build_args.value,
      .state_dir = state_folder(workspace.settings, call.overrides.environment)};
  report::hide_from_git(request.state_dir);
  Builds builds{.head = project::build_head(workspace.repository, request, call.progress),
                .state_dir = request.state_dir};
  project::BaseBuild base = project::build_base(workspace.repository, workspace.base, request, call.progress);
  builds.base = std::move(base.build);
  if (builds.base) {
    builds.changes = change::compare_builds(builds.base->project, builds.head.project, workspace.diff);
  } else {
    builds.changes = change::changes_from_diff(builds.head.project, workspace.diff);
    report.warnings.push_back("There are no deltas, and every edited class counts as changed. " +
                              base.failure);
  }
  report.changes = builds.changes.classes;
  return builds;
}

}  // namespace joulegate::job

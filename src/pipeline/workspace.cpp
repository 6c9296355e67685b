#include "pipeline/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "change/compare.hpp"
#include "change/docs_only.hpp"
#include "forge/ci_job.hpp"
#include "git/fetch.hpp"
#include "jvm/jdk.hpp"
#include "pipeline/base_settings.hpp"
#include "project/incremental.hpp"
#include "project/layout.hpp"
#include "report/folder.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::pipeline {
namespace {

std::vector<std::string> possible_bases(const Workspace& workspace, const std::optional<forge::CiJob>& job) {
  if (!workspace.settings.run.base.value.empty()) return {workspace.settings.run.base.value};
  if (job && !job->bases.empty()) return job->bases;
  if (const auto branch = workspace.repository.default_base()) return {*branch};
  throw JobError(
      "there is no base to compare with: the repository has no default branch, main or master. Name one with "
      "--base.");
}

// Only a CI job's clone is fetched into: a developer's is theirs.
void find_base_and_diff(Workspace& workspace, const Call& call) {
  const git::Repository& repository = workspace.repository;
  const std::optional<forge::CiJob> job = forge::detect_job(call.overrides.environment);
  const std::vector<std::string> bases = possible_bases(workspace, job);
  std::optional<git::Fetcher> fetcher;
  if (job)
    fetcher.emplace(repository,
                    git::Access{job->server_url, job->fetch_login, workspace.settings.run.forge_timeout()},
                    call.progress);
  workspace.base = fetcher ? fetcher->merge_base(bases) : repository.merge_base(bases.front());
  if (fetcher) fetcher->get_files_of(workspace.base);
  workspace.diff = repository.diff_to_work_tree(workspace.base);
  if (!fetcher) return;
  fetcher->get_submodules_of(workspace.base, workspace.diff);
  // It tells which generated tests were deleted. Later, the project's code could have edited git's settings.
  const auto is_java = [](const FileChange& file) { return file.path.extension() == ".java"; };
  if (std::ranges::any_of(workspace.diff.files, is_java) &&
      !repository.find(workspace.base, fmt::format("*{}.java", suite_suffix)).empty())
    fetcher->get_history();
}

// An earlier report in a folder that git does not ignore is no part of the change.
void drop_own_files(Workspace& workspace) {
  for (const char* name : report::report_files) {
    const fs::path own = workspace.path_of(workspace.settings.run.report_dir.value / name);
    std::erase_if(workspace.diff.files, [&](const FileChange& file) { return file.path == own; });
  }
}

// `informational` covers errors too, so it is taken from each source as soon as that is known.
void take_informational(const config::Settings& settings, report::Report& report) {
  report.informational = report.job == report::Job::Check && settings.gate.informational.value;
}

// A limit on all tests, or one command for them all, needs every module.
bool needs_all_modules(const config::Settings& settings) {
  return settings.gate.max_joules.value || !settings.measure.test_command.value.empty() ||
         std::ranges::any_of(settings.gate.budgets,
                             [](const ScopedBudget& budget) { return budget.max_energy.has_value(); });
}

std::vector<fs::path> left_out_paths(const Workspace& workspace, const config::Settings& of_side) {
  std::vector<fs::path> paths;
  paths.reserve(report::report_files.size() + of_side.leave_out.value.size());
  for (const char* name : report::report_files)
    paths.push_back(workspace.settings.run.report_dir.value / name);
  for (const std::string& folder : of_side.leave_out.value)
    paths.push_back(workspace.project_directory / folder);
  return paths;
}

// A module that gets another id is still the one in its folder.
void follow_renamed_modules(Project& base, const Project& head) {
  const auto has = [](const Project& project, const std::string& id) {
    return std::ranges::count(project.modules, id, &Module::id) > 0;
  };
  for (const Module& now : head.modules) {
    const auto old = std::ranges::find(
        base.modules, now.directory.lexically_relative(head.source_root),
        [&](const Module& each) { return each.directory.lexically_relative(base.source_root); });
    if (old == base.modules.end() || has(base, now.id) || has(head, old->id)) continue;
    const std::string old_id = std::exchange(old->id, now.id);
    for (Module& module : base.modules) std::ranges::replace(module.depends_on, old_id, now.id);
  }
}

std::optional<Builds> build_from_stored_base(const Workspace& workspace, const project::BuildRequest& request,
                                             const Call& call) {
  const std::vector<fs::path> changed = change::build_inputs(workspace.diff, workspace.project_directory);
  const bool has_same_settings = workspace.on_base.build_args.value == request.build_args &&
                                 workspace.on_base.plain.build_command.value.empty() &&
                                 left_out_paths(workspace, workspace.on_base) == request.left_out;
  if (!has_same_settings || !project::could_be_incremental(request, changed)) return std::nullopt;
  std::optional<project::Build> base =
      project::find_built_base(workspace.repository, workspace.base, request);
  std::optional<project::Build> head = base ? project::build_head_from(*base, workspace.repository, request,
                                                                       workspace.diff, changed, call.progress)
                                            : std::nullopt;
  if (!head) return std::nullopt;
  ChangeSet changes = change::compare_builds(base->project, head->project, workspace.diff);
  return Builds{std::move(*head), std::move(base), std::move(changes), request};
}

}  // namespace

fs::path Workspace::path_of(const fs::path& file) const {
  const fs::path absolute = fs::absolute(file);
  return (fs::weakly_canonical(absolute.parent_path()) / absolute.filename())
      .lexically_relative(repository.root());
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

fs::path project_folder(const config::Overrides& overrides, const fs::path& repository_root) {
  for (fs::path folder = fs::current_path(); is_inside(folder, repository_root);
       folder = folder.parent_path()) {
    const bool has_build_file = project::has_build_file(folder);
    try {
      if (!config::load(config::find_file(overrides, folder), overrides).plain.build_command.value.empty())
        return folder;
    } catch (const UsageError&) {
      // Whoever loads the project's settings reports it.
      if (!has_build_file && fs::exists(folder / config::default_file_name)) return folder;
    }
    if (has_build_file || !folder.has_relative_path()) break;
  }
  return project::find_project(fs::current_path(), repository_root);
}

Workspace open_project(const Call& call, report::Report& report) {
  take_informational(config::load(std::nullopt, call.overrides), report);
  Workspace workspace{git::Repository(fs::current_path())};
  const fs::path& root = workspace.repository.root();
  const auto name_project = [&](const fs::path& folder) {
    report.project = folder == root ? "" : folder.lexically_relative(root).string();
  };
  name_project(fs::current_path());  // so that an error updates the right comment
  workspace.project_directory = project_folder(call.overrides, root);
  name_project(workspace.project_directory);
  workspace.settings =
      config::load(config::find_file(call.overrides, workspace.project_directory), call.overrides);
  take_informational(workspace.settings, report);
  return workspace;
}

Workspace open_workspace(const Call& call, report::Report& report) {
  Workspace workspace = open_project(call, report);
  find_base_and_diff(workspace, call);
  drop_own_files(workspace);
  report.commits = {workspace.base, workspace.repository.head()};
  read_base_settings(workspace, call, report);
  take_informational(workspace.settings, report);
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

project::BuildRequest build_request(const Workspace& workspace, const Jdk& jdk, const Call& call) {
  project::BuildRequest request{.directory = workspace.project_directory,
                                .jdk = jdk,
                                .build_args = workspace.settings.build_args.value,
                                .state_dir = state_folder(workspace.settings, call.overrides.environment),
                                .plain = workspace.settings.plain};
  for (const std::string& name : workspace.settings.run.build_env.value)
    request.passed_on[name] = variable(call.overrides.environment, name);
  request.left_out = left_out_paths(workspace, workspace.settings);
  report::hide_from_git(request.state_dir);
  return request;
}

Jdk jdk_for_tests(const Project& project, const Workspace& workspace, const Jdk& of_build) {
  std::optional<Jdk> newest;
  for (const Module& module : project.modules) {
    if (module.tests.skip || !workspace.settings.run.java_home.value.empty()) continue;
    const bool is_whole_jdk = !module.toolchain.empty() && fs::exists(module.toolchain / "bin/javac");
    const Jdk jdk = is_whole_jdk ? jvm::find_jdk(module.toolchain) : of_build;
    if (!newest || jdk.version > newest->version) newest = jdk;
  }
  return newest.value_or(of_build);
}

Builds build_and_compare(const Workspace& workspace, const Jdk& jdk, const Call& call,
                         report::Report& report) {
  project::BuildRequest request = build_request(workspace, jdk, call);
  if (std::optional<Builds> builds = build_from_stored_base(workspace, request, call)) {
    report.changes = builds->changes.classes;
    return std::move(*builds);
  }
  if (!needs_all_modules(workspace.settings))
    request.changed = change::build_inputs(workspace.diff, workspace.project_directory);
  Builds builds{.head = project::build_head(workspace.repository, request, call.progress),
                .request = request};
  // By module, so that the next push finds this build of the base.
  request.changed.clear();
  for (const Module& module : builds.head.project.modules) {
    if (builds.head.project.is_partial)
      request.changed.push_back(module.directory.lexically_relative(workspace.repository.root()));
  }
  request.build_args = workspace.on_base.build_args.value;
  request.plain = workspace.on_base.plain;
  request.left_out = left_out_paths(workspace, workspace.on_base);
  const project::BuiltHead head{builds.head, builds.request, workspace.diff};
  project::BaseBuild base =
      project::build_base(workspace.repository, workspace.base, request, call.progress, &head);
  builds.base = std::move(base.build);
  if (builds.base) {
    follow_renamed_modules(builds.base->project, builds.head.project);
    builds.changes = change::compare_builds(builds.base->project, builds.head.project, workspace.diff);
  } else {
    builds.changes = change::changes_from_diff(builds.head.project, workspace.diff);
    report.warnings.push_back("There are no deltas, and every edited class counts as changed. " +
                              base.failure);
  }
  report.changes = builds.changes.classes;
  return builds;
}

}  // namespace joulegate::pipeline

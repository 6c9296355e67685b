#include "project/build.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "project/build_folder.hpp"
#include "project/compile.hpp"
#include "project/gradle.hpp"
#include "project/layout.hpp"
#include "project/maven.hpp"
#include "project/plain.hpp"
#include "project/work_tree_copy.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

fs::path builds_folder(const BuildRequest& request) { return fs::absolute(request.state_dir) / "builds"; }

BuildRun run_in(const BuildFolder& folder, const git::Repository& repository, const BuildRequest& request) {
  const fs::path copy = folder.path() / "tree";
  return {.copy = copy,
          .directory = rebased(request.directory, repository.root(), copy),
          .description = folder.path() / "description.xml"};
}

void point_at_work_tree(Project& project, const git::Repository& repository) {
  const auto move = [&](fs::path& path) { path = rebased(path, project.build_root, repository.root()); };
  project.source_root = repository.root();
  move(project.directory);
  for (Module& module : project.modules) {
    // A source folder that git ignores is one that some tool writes.
    std::erase_if(module.source_folders, [&](const fs::path& folder) {
      return is_inside(folder, project.build_root) && folder != project.build_root &&
             repository.ignores(folder.lexically_relative(project.build_root));
    });
    move(module.directory);
    for (auto* folders : {&module.source_folders, &module.test_source_folders, &module.resource_folders}) {
      for (fs::path& folder : *folders) move(folder);
    }
  }
}

std::string base_name(const git::Repository& repository, const std::string& commit,
                      const BuildRequest& request, const std::vector<fs::path>& changed) {
  const Tool tool = tool_of(request, request.directory);
  std::uint64_t hash = tool == Tool::Command  ? plain_settings_hash(request)
                       : tool == Tool::Gradle ? gradle_settings_hash(request)
                                              : maven_settings_hash(request);
  hash = stable_hash(request.directory.lexically_relative(repository.root()).native(), hash);
  return fmt::format("{}-{:016x}", repository.tree_id(commit), stable_hash(join(changed, "\n"), hash));
}

std::optional<Build> cached_build(const std::shared_ptr<BuildFolder>& folder,
                                  const git::Repository& repository, const BuildRequest& request) {
  std::optional<Build> build = find_compiled(run_in(*folder, repository, request));
  if (!build) return std::nullopt;
  folder->keep();
  build->lease = folder;
  return build;
}

}  // namespace

Build build_head(const git::Repository& repository, const BuildRequest& request, const Progress& progress) {
  if (progress) progress("building head");
  const Tool tool = tool_of(request, request.directory);
  const auto folder = BuildFolder::scratch(builds_folder(request));
  const BuildRun run = run_in(*folder, repository, request);
  copy_work_tree(repository, builds_folder(request), run.copy, tool == Tool::Gradle);
  repository.lend_history(repository.head(), run.copy);
  try {
    Build build = compile(run, request, progress);
    point_at_work_tree(build.project, repository);
    build.lease = folder;
    return build;
  } catch (const BuildFailure& failure) {
    if (tool == Tool::Command)
      throw JobError(
          fmt::format("head does not build. Check [project] in joulegate.toml.\n{}", failure.what()));
    throw JobError(fmt::format(
        "head does not build. Make `{}` pass, and put any arguments that it needs in build_args.\n{}",
        tool == Tool::Gradle ? "gradle testClasses" : "mvn test-compile", failure.what()));
  }
}

BaseBuild build_base(const git::Repository& repository, const std::string& commit,
                     const BuildRequest& request, const Progress& progress) {
  const fs::path directory = request.directory.lexically_relative(repository.root());
  const bool is_plain = tool_of(request, request.directory) == Tool::Command;
  if (!is_plain && std::ranges::none_of(build_files, [&](const char* name) {
        return repository.read(commit, directory / name).has_value();
      }))
    return {.failure = "The base has no pom.xml or Gradle script in the project's folder yet."};

  // A build of all modules serves every change.
  const fs::path builds = builds_folder(request);
  auto folder = BuildFolder::cached(builds, base_name(repository, commit, request, {}));
  std::optional<Build> cached = cached_build(folder, repository, request);
  if (!cached && !request.changed.empty()) {
    folder.reset();
    folder = BuildFolder::cached(builds, base_name(repository, commit, request, request.changed));
    cached = cached_build(folder, repository, request);
  }
  remove_old_builds(builds);
  if (cached) return {.build = std::move(cached), .from_cache = true};

  if (progress) progress("building the base");
  const bool can_cache = folder->is_exclusive();
  if (!can_cache) folder = BuildFolder::scratch(builds);
  folder->clear();
  const BuildRun run = run_in(*folder, repository, request);
  repository.write_tree(commit, run.copy);
  if (!fs::is_directory(run.directory))
    return {.failure = "The base does not have the project's folder yet."};
  repository.lend_history(commit, run.copy);
  if (is_plain) link_ignored_libraries(repository, run, request);
  try {
    Build build = compile(run, request, progress);
    if (can_cache) folder->keep();
    build.lease = folder;
    return {.build = std::move(build)};
  } catch (const BuildFailure& failure) {
    return {.failure = fmt::format("The base does not build.\n{}", failure.what())};
  }
}

}  // namespace joulegate::project

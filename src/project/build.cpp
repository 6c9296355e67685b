#include "project/build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "project/build_copy.hpp"
#include "project/build_folder.hpp"
#include "project/compile.hpp"
#include "project/incremental.hpp"
#include "project/work_tree.hpp"

namespace joulegate::project {
namespace {

void point_at_work_tree(Project& project, const git::Repository& repository) {
  const auto move = [&](fs::path& path) { path = rebased(path, project.build_root, repository.root()); };
  project.source_root = repository.root();
  move(project.directory);
  for (Module& module : project.modules) {
    // A source folder that git ignores is one that some tool writes.
    std::erase_if(module.source_folders, [&](const fs::path& folder) {
      return is_inside(folder, project.build_root) && folder != project.build_root &&
             repository.ignores(folder.lexically_relative(project.build_root) / "");
    });
    move(module.directory);
    for (auto* folders : {&module.source_folders, &module.test_source_folders, &module.resource_folders}) {
      for (fs::path& folder : *folders) move(folder);
    }
  }
}

// Only code counts, as a base that needs it after all then fails to compile, and says so.
std::vector<std::string> remade_inputs(const Project& project, const fs::path& build,
                                       const InputStore& store) {
  constexpr std::array extensions = {".java", ".jar", ".kt", ".groovy", ".scala"};
  std::vector<std::string> outputs;
  for (const Module& module : project.modules) {
    for (const fs::path& folder : {module.classes, module.test_classes})
      outputs.push_back(folder.lexically_relative(build) / "");
  }
  std::vector<std::string> remade;
  for (const auto& input : store.inputs()) {
    const std::string& path = input.first;
    if (!S_ISREG(input.second.mode)) continue;
    struct stat status{};
    const bool is_code =
        std::ranges::any_of(extensions, [&](const char* end) { return path.ends_with(end); });
    if ((is_code && ::lstat((build / path).c_str(), &status) == 0 &&
         (status.st_mtim.tv_sec != input.second.modified.tv_sec ||
          status.st_mtim.tv_nsec != input.second.modified.tv_nsec)) ||
        std::ranges::any_of(outputs, [&](const std::string& folder) { return path.starts_with(folder); }))
      remade.push_back(path);
  }
  return remade;
}

struct HeadCopy {
  std::shared_ptr<InputStore> store;
  std::shared_ptr<BuildCopy> copy;
  BuildRun run;
};

HeadCopy copy_work_tree(const git::Repository& repository, const BuildRequest& request) {
  const fs::path builds = builds_folder(request);
  const auto store = std::make_shared<InputStore>(builds, repository.root(), "head");
  const auto copy = std::make_shared<BuildCopy>(scratch_folder(builds), store);
  remove_old_builds(builds);
  const BuildRun run = copy->run(repository, request);
  const WorkTree work_tree = scan_work_tree(repository, request, true);
  for (const auto& [path, entry] : work_tree.head_files) create_entry(copy->path() / path, entry);
  repository.lend_history(repository.head(), run.copy);
  copy->add_inputs(work_tree.inputs());
  return {store, copy, run};
}

}  // namespace

std::optional<Build> build_head_from(const Build& base, const git::Repository& repository,
                                     const BuildRequest& request, const Diff& diff,
                                     const std::vector<fs::path>& changed, const Progress& progress) {
  if (progress) progress("compiling the edited files into the base's build");
  const HeadCopy head = copy_work_tree(repository, request);
  std::optional<Build> build = build_incrementally(head.run, request, base, diff, changed);
  if (!build) return std::nullopt;
  point_at_work_tree(build->project, repository);
  build->lease = head.copy;
  return build;
}

Build build_head(const git::Repository& repository, const BuildRequest& request, const Progress& progress) {
  if (progress) progress("building head");
  const Tool tool = tool_of(request, request.directory);
  const auto [store, copy, run] = copy_work_tree(repository, request);
  try {
    Build build = compile(run, request, progress);
    point_at_work_tree(build.project, repository);
    build.remade_inputs = remade_inputs(build.project, copy->path(), *store);
    build.lease = copy;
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

}  // namespace joulegate::project

#include "pipeline/measure_request.hpp"

#include <algorithm>
#include <set>

#include "change/renames.hpp"
#include "git/patch.hpp"

namespace joulegate::pipeline {
namespace {

// By source file.
std::map<fs::path, std::vector<int>> changed_lines(const std::vector<ClassChange>& classes,
                                                   const Workspace& workspace) {
  std::vector<FileEdit> edits;
  for (const FileChange& file : workspace.diff.files) {
    if (std::ranges::count(classes, file.path, &ClassChange::source) == 0) continue;
    edits.push_back({file.path, workspace.repository.read(workspace.base, file.old_path),
                     read_if_present(workspace.repository.root() / file.path)});
  }
  std::vector<std::vector<int>> lines = git::changed_lines(edits);
  std::map<fs::path, std::vector<int>> by_source;
  for (std::size_t index = 0; index < edits.size(); ++index)
    by_source[edits[index].path] = std::move(lines[index]);
  return by_source;
}

std::vector<TouchedModule> touched_modules(const Builds& builds, const Workspace& workspace) {
  std::set<fs::path> sources;
  auto lines = changed_lines(builds.changes.classes, workspace);
  std::vector<TouchedModule> touched;
  for (const Module& module : builds.head.project.modules) {
    TouchedModule entry{module.id};
    for (const ClassChange& change : builds.changes.classes) {
      if (change.module == module.id) {
        entry.classes.push_back(change.name);
        entry.methods.insert(entry.methods.end(), change.methods.begin(), change.methods.end());
        // Classes without a known source do not share one.
        if (change.kind != ChangeKind::Deleted &&
            (change.source.empty() || sources.insert(change.source).second))
          entry.changed_lines[change.name] = lines[change.source];
      }
      if (change.kind == ChangeKind::Renamed && change.old_module == module.id)
        entry.classes.push_back(change.old_name);
    }
    const auto affected = std::ranges::find(builds.changes.modules, module.id, &AffectedModule::id);
    if (affected != builds.changes.modules.end()) {
      entry.resources_or_dependencies_changed = affected->resources_differ || affected->dependencies_differ;
      entry.dependencies_changed = affected->dependencies_differ;
      entry.tests_changed = affected->tests_differ;
    } else if (std::ranges::count(builds.head.broken_suites, module.id, &BrokenSuite::module) == 0) {
      continue;
    }
    touched.push_back(std::move(entry));
  }
  return touched;
}

}  // namespace

MeasureRequest measure_request(const Workspace& workspace, const Builds& builds, const Jdk& jdk,
                               bool is_judged) {
  MeasureRequest request{.jdk = jdk,
                         .head = builds.head.project,
                         .touched = touched_modules(builds, workspace),
                         .limits = is_judged ? workspace.settings.limits() : Limits{},
                         .settings = workspace.settings.measure.values()};
  request.settings.wants_joules = is_judged;
  if (is_judged && builds.base) {
    request.base = builds.base->project;
    request.renames = change::find_renames(*request.base, request.head, builds.changes.classes);
  }
  return request;
}

}  // namespace joulegate::pipeline

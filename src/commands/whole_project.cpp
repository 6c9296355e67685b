#include "commands/whole_project.hpp"

#include <algorithm>

#include "change/compare.hpp"
#include "jvm/jdk.hpp"

namespace joulegate::commands {

WholeProject build_whole(const Workspace& workspace, const Call& call) {
  const Jdk jdk = jvm::find_jdk(workspace.settings.run.java_home.value, call.overrides.environment);
  WholeProject whole{pipeline::build_request(workspace, jdk, call)};
  whole.build = project::build_head(workspace.repository, whole.request, call.progress);
  whole.jdk = pipeline::jdk_for_tests(whole.build.project, workspace, jdk);
  whole.classes = change::all_classes(whole.build.project);
  return whole;
}

std::string source_key(const ClassChange& change) {
  return change.module + " " + (change.source.empty() ? change.name : change.source.string());
}

std::vector<std::string> classes_to_count(const std::vector<ClassChange>& classes, const Module& module) {
  std::map<std::string, std::string> by_source;
  for (const ClassChange& change : classes) {
    if (change.module != module.id) continue;
    std::string& name = by_source[source_key(change)];
    if (name.empty() || change.name.ends_with("." + change.source.stem().string())) name = change.name;
  }
  std::vector<std::string> names;
  names.reserve(by_source.size());
  for (const auto& [source, name] : by_source) names.push_back(name);
  std::ranges::sort(names);
  return names;
}

}  // namespace joulegate::commands

#include "compare/affected.hpp"

#include <algorithm>

namespace joulegate::compare {

std::vector<Affected> affected_modules(const Project& project, const std::vector<TouchedModule>& touched) {
  std::vector<Affected> affected;
  for (const Module& module : project.modules) {
    Affected entry{&module};
    const auto take_on = [&](const std::vector<std::string>& classes, bool resources_or_dependencies) {
      for (const std::string& name : classes) {
        if (std::ranges::count(entry.changed_classes, name) == 0) entry.changed_classes.push_back(name);
      }
      entry.resources_or_dependencies_changed |= resources_or_dependencies;
    };
    const auto own = std::ranges::find(touched, module.id, &TouchedModule::id);
    if (own != touched.end()) take_on(own->classes, own->resources_or_dependencies_changed);
    // A module comes after those that it depends on, so they already hold what lies further upstream.
    for (const Affected& upstream : affected) {
      if (std::ranges::count(module.depends_on, upstream.module->id) > 0)
        take_on(upstream.changed_classes, upstream.resources_or_dependencies_changed);
    }
    if (own != touched.end() || entry.code_differs()) affected.push_back(std::move(entry));
  }
  return affected;
}

}  // namespace joulegate::compare

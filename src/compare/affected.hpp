// Which modules a change affects, and through what.
#pragma once

#include <string>
#include <vector>

#include "model/measurement.hpp"

namespace joulegate::compare {

// A touched module, or one that depends on a touched one. The changes are its own and those upstream.
struct Affected {
  const Module* module = nullptr;
  std::vector<std::string> changed_classes;
  bool resources_or_dependencies_changed = false;

  bool code_differs() const { return !changed_classes.empty() || resources_or_dependencies_changed; }
};

// In the project's order.
std::vector<Affected> affected_modules(const Project& project, const std::vector<TouchedModule>& touched);

}  // namespace joulegate::compare

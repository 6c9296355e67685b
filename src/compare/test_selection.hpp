// Finds the test classes that a change cannot affect. Head takes their results and coverage from the base.
#pragma once

#include "compare/reach.hpp"

namespace joulegate::compare {

// `base` has had a counted run, of which `reach` is the map. In doubt, a class runs.
std::set<std::string> unaffected_roots(const ModuleEdits& edits, const ReachMap& reach,
                                       const ModuleTests& base, const ModuleTests& head);

}  // namespace joulegate::compare

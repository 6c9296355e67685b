// Finds the changed classes, methods and modules from two builds.
#pragma once

#include "model/change.hpp"
#include "model/project.hpp"

namespace joulegate::change {

// Compares bytecode, so an edit that compiles to the same code is no change. The diff only tells which
// classes were renamed. Throws JobError on a broken class file.
ChangeSet compare_builds(const Project& base, const Project& head, const Diff& diff);

// Every top-level class as if it were added, by module and name, and without methods.
std::vector<ClassChange> all_classes(const Project& project);

// For a base that does not build: every class of a source file in the diff counts as changed.
ChangeSet changes_from_diff(const Project& head, const Diff& diff);

}  // namespace joulegate::change

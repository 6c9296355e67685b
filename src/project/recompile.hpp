// Brings a build's classes up to date with a few edited sources, by javac alone.
#pragma once

#include "model/jdk.hpp"
#include "model/project.hpp"

namespace joulegate::project {

// Edited sources whose classes share one folder. The paths start at a build's root.
struct EditedSources {
  const Module* module = nullptr;  // of the base
  bool are_tests = false;
  std::vector<fs::path> files;
};

// `head_root` has head's sources and a copy of the base's classes. First the base's version of the sources is
// compiled. Only if that gives the very bytes that its build did, javac alone is known to do the build's
// work. False if not, or if head's do not compile; then the classes are of no use.
bool recompile(const std::vector<EditedSources>& edits, const fs::path& base_root, const fs::path& head_root,
               const Jdk& jdk);

}  // namespace joulegate::project

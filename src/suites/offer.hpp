// The suites that `check` offers in its patch, without touching the work tree.
#pragma once

#include <vector>

#include "suites/targets.hpp"

namespace joulegate::suites {

class Offer {
 public:
  // `generated` is the generator's answer for `targets.groups`.
  Offer(Targets targets, GenerationResult generated);

  Generated for_measuring() const;

  // The generator validated each suite, but not under the project's own test settings. Returns whether one
  // failed under those.
  bool withdraw_failing(const std::vector<TestResult>& tests);

  std::vector<FileEdit> edits(const fs::path& repository_root) const;

  // With the skipped classes, sorted by name.
  GenerationResult result() const;

 private:
  const Module& module_of(const ClassResult& result) const { return *targets_.modules.at(result.group); }
  const TargetClass& target_of(const ClassResult& result) const;

  Targets targets_;
  GenerationResult generated_;  // only the suites on offer have a source
};

}  // namespace joulegate::suites

// The suites that `check` offers in its patch, without touching the work tree.
#pragma once

#include <vector>

#include "suites/targets.hpp"

namespace joulegate::suites {

class Offer {
 public:
  // `generated` is the generator's answer for `targets.groups`.
  Offer(Targets targets, GenerationResult generated);

  std::vector<NewSuite> suites() const;
  std::vector<ClassSeeds> cost_seeds() const;

  // `tests` are the results of suites(). Returns whether a suite has changed: see drop_failing_tests().
  bool drop_failing(const std::vector<TestResult>& tests, bool is_last_round);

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

// What a module's committed tests cover: the mark that a new suite must beat.
#pragma once

#include "coverage/counts.hpp"
#include "testrun/java_command.hpp"

namespace joulegate::nightly {

struct Baseline {
  testrun::Subject subject;
  testrun::ModuleCoverage coverage;
  coverage::CoverageByClass classes;
  std::vector<ModuleClass> failing;  // their committed suite fails, or no longer compiles
  double joules = 0;
};

// Runs the tests. None, with a warning in the context, if they did not finish.
std::optional<Baseline> measure_baseline(testrun::RunContext& context, const Module& module,
                                         const std::vector<std::string>& classes);

}  // namespace joulegate::nightly

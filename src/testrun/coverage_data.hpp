// What JaCoCo's agent records while tests run.
#pragma once

#include <string>
#include <vector>

#include "testrun/run_context.hpp"

namespace joulegate::testrun {

// As in JaCoCo's Maven plugin, a module is covered by its own tests only.
struct ModuleCoverage {
  fs::path classes;
  std::vector<fs::path> files;  // of execution data
  CoverageScope scope;
};

using CoverageData = std::vector<ModuleCoverage>;

// The agent's patterns for a module's classes and the watched ones. Instrumenting the libraries too would
// only cost energy. Never empty.
std::vector<std::string> classes_to_cover(const Module& module, const std::vector<std::string>& watched);

// One file with the execution data of them all.
fs::path join_coverage(RunContext& context, const std::vector<fs::path>& files);

}  // namespace joulegate::testrun

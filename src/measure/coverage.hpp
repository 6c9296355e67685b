// Line and branch coverage, counted by JaCoCo.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/run_context.hpp"
#include "model/counts.hpp"

namespace joulegate::measure {

// As in JaCoCo's Maven plugin, a module is covered by its own tests only.
struct ModuleCoverage {
  fs::path classes;
  std::vector<fs::path> files;  // of execution data
};

using CoverageData = std::vector<ModuleCoverage>;
using LinesByClass = std::map<std::string, std::vector<int>>;  // each sorted

// The agent's patterns for a module's classes and the watched ones. Instrumenting the libraries too would
// only cost energy. Never empty.
std::vector<std::string> classes_to_cover(const Module& module, const std::vector<std::string>& watched);

// One sum for each entry that has data, all from one JVM. A failure leaves a warning.
std::vector<std::optional<Coverage>> count_coverage(RunContext& context,
                                                    const std::vector<std::optional<CoverageData>>& runs,
                                                    const LinesByClass& changed);

// For each of the top-level classes, the lines of its source file that ran with all their branches. A failure
// leaves a class out.
LinesByClass covered_lines(RunContext& context, const ModuleCoverage& coverage,
                           const std::vector<std::string>& classes);

// Of a class's source file.
struct SourceCoverage {
  Counts counts;
  std::vector<int> full_lines;  // sorted
};

using CoverageByClass = std::map<std::string, SourceCoverage>;

// Leaves out a class without code or debug data. Throws JobError.
CoverageByClass coverage_by_class(RunContext& context, const ModuleCoverage& coverage,
                                  const std::vector<std::string>& classes);

// For each file, the lines and the branches that no other covers. Throws JobError.
std::vector<std::pair<int, int>> covered_alone(RunContext& context, const ModuleCoverage& coverage);

// One file with the execution data of them all.
fs::path join_coverage(RunContext& context, const std::vector<fs::path>& files);

}  // namespace joulegate::measure

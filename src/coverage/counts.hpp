// Line and branch coverage, counted by JaCoCo.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/counts.hpp"
#include "testrun/coverage_data.hpp"

namespace joulegate::coverage {

using LinesByClass = std::map<std::string, std::vector<int>>;  // each sorted

// One sum for each entry that has data, all from one JVM. A failure leaves a warning. Only this heeds the
// modules' scopes: the other functions steer the generator, which may be given any class.
std::vector<std::optional<Coverage>> count_coverage(
    testrun::RunContext& context, const std::vector<std::optional<testrun::CoverageData>>& runs,
    const LinesByClass& changed);

// For each of the top-level classes, the lines of its source file that ran with all their branches. A failure
// leaves a class out.
LinesByClass covered_lines(testrun::RunContext& context, const testrun::ModuleCoverage& coverage,
                           const std::vector<std::string>& classes);

// Of a class's source file.
struct SourceCoverage {
  Counts counts;
  std::vector<int> full_lines;  // sorted
};

using CoverageByClass = std::map<std::string, SourceCoverage>;

// Leaves out a class without code or debug data. Throws JobError.
CoverageByClass coverage_by_class(testrun::RunContext& context, const testrun::ModuleCoverage& coverage,
                                  const std::vector<std::string>& classes);

// For each file, the lines and the branches that no other covers. Throws JobError.
std::vector<std::pair<int, int>> covered_alone(testrun::RunContext& context,
                                               const testrun::ModuleCoverage& coverage);

}  // namespace joulegate::coverage

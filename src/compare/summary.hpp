// The last stages of measuring: count the coverage, and put all findings together.
#pragma once

#include "compare/test_runs.hpp"
#include "compare/timing.hpp"

namespace joulegate::compare {

struct CoverageOfRuns {
  std::optional<Coverage> head;
  std::optional<Coverage> base;
  std::optional<Coverage> generated;
  std::vector<std::string> uncounted;  // as in Measurement
};

// None with a test_command, as what that covers is unknown.
CoverageOfRuns count_coverage(RunContext& context, const MeasureRequest& request, const TestRuns& runs);

Measurement summarise(const RunContext& context, const TestRuns& runs, const Timing& timing,
                      CoverageOfRuns coverage);

}  // namespace joulegate::compare

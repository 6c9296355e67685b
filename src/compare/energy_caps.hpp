// Runs whole modules' tests for the limits in joules: max_energy, and that of single modules.
#pragma once

#include "compare/test_command.hpp"
#include "compare/test_runs.hpp"

namespace joulegate::compare {

// Sets `all_tests_joules` and `budget_runs`. `command` is null unless it runs the tests.
void measure_caps(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                  TestCommand* command, Measurement& measurement);

}  // namespace joulegate::compare

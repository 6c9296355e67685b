// Runs whole modules' tests for the limits in joules: max_energy, and that of single modules.
#pragma once

#include "compare/test_command.hpp"

namespace joulegate::compare {

// Sets `all_tests_joules` and `budget_runs`. `head_joules` are those of the first run of each affected
// module; `command` is null unless it runs the tests.
void measure_caps(RunContext& context, const MeasureRequest& request,
                  const std::map<std::string, std::optional<double>>& head_joules, TestCommand* command,
                  Measurement& measurement);

}  // namespace joulegate::compare

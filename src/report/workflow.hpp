// What a step of GitHub Actions tells its runner.
#pragma once

#include "report/report.hpp"

namespace joulegate::report {

// Workflow commands that mark the guilty lines. Text from the user's code starts no command of its own.
std::string to_annotations(const Report& report);

// Lines for GITHUB_OUTPUT.
std::string to_step_outputs(const Report& report, const fs::path& report_folder);

}  // namespace joulegate::report

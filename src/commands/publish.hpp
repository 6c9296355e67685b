// Takes a report to the people and the CI service that wait for it. Nothing here changes the verdict.
#pragma once

#include "commands/pipeline_names.hpp"
#include "forge/ci_job.hpp"
#include "git/program.hpp"

namespace joulegate::commands {

git::Access push_access(const forge::CiJob& job, const config::Settings& settings);

// Where the user has opted in. What stands in the way becomes a warning.
void commit_tests(const forge::CiJob& job, const config::Settings& settings, report::Report& report);

// Returns a line on what came of it.
std::string post_report(const forge::CiJob& job, const config::Settings& settings,
                        const report::Report& report, const Environment& environment);

// Writes the job summary and the step's outputs, and returns the annotations.
std::string tell_runner(const report::Report& report, const fs::path& report_folder, const Call& call);

}  // namespace joulegate::commands

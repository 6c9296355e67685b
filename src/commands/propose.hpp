// Offers a night's suites as pull requests, one for each module.
#pragma once

#include "commands/pipeline_names.hpp"
#include "forge/ci_job.hpp"

namespace joulegate::commands {

// Notes in the report what came of each. Throws JobError, after trying all, if one could not be made.
void propose(const forge::CiJob& job, const config::Settings& settings, const Call& call,
             report::Report& report);

}  // namespace joulegate::commands

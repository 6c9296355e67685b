// Offers a night's suites as pull requests, one for each module.
#pragma once

#include "forge/ci_job.hpp"
#include "job/call.hpp"

namespace joulegate::job {

// Notes in the report what came of each. Throws JobError, after trying all, if one could not be made.
void propose(const forge::CiJob& job, const config::Settings& settings, const Call& call,
             report::Report& report);

}  // namespace joulegate::job

// Reads the environment of a GitLab CI job.
#pragma once

#include "forge/ci_job.hpp"

namespace joulegate::forge {

CiJob gitlab_job(const Environment& environment);

}  // namespace joulegate::forge

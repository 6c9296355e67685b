// Reads the environment of GitHub Actions, which Gitea and Forgejo imitate.
#pragma once

#include "forge/ci_job.hpp"

namespace joulegate::forge {

CiJob github_job(const Environment& environment);

}  // namespace joulegate::forge

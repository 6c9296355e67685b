// From the settings to what the generator is asked for.
#pragma once

#include <vector>

#include "config/settings.hpp"
#include "model/generation.hpp"

namespace joulegate::pipeline {

GenerationRequest generation_request(const config::Settings& settings, const Jdk& jdk,
                                     std::vector<TargetGroup> groups);

// One for each core that this process may use, as far as the memory goes.
int affordable_jobs();

}  // namespace joulegate::pipeline

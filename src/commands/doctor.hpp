// `joulegate doctor`: says what was detected, and what is wrong.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

// Writes no report folder. With `self_test`, RAPL must work and follow the machine's load.
Ending doctor(const Call& call, bool self_test);

}  // namespace joulegate::commands

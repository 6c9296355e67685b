// `joulegate measure`: the joules of any command.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

Ending measure_command(const Call& call, const std::vector<std::string>& command);

}  // namespace joulegate::commands

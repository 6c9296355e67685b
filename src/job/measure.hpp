// `joulegate measure`: the joules of any command.
#pragma once

#include "job/call.hpp"

namespace joulegate::job {

Ending measure_command(const Call& call, const std::vector<std::string>& command);

}  // namespace joulegate::job

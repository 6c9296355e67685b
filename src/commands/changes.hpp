// `joulegate changes`: the changed classes and methods, and the budget that each class would get.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

Ending changes(const Call& call);

}  // namespace joulegate::commands

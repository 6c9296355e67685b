// What pipeline/ offers, under the short names that every command uses.
#pragma once

#include "pipeline/workspace.hpp"

namespace joulegate::commands {

using pipeline::Call;
using pipeline::Ending;
using pipeline::Workspace;

}  // namespace joulegate::commands

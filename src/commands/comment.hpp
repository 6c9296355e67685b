// `joulegate comment`: posts a report that another job made, perhaps on a stranger's code.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

// Reads nothing in `folder` but report.json, and tests.patch if it is to commit the tests. Writes no report
// of its own.
Ending comment(const Call& call, const fs::path& folder);

}  // namespace joulegate::commands

// `joulegate runtool`: the protocol of the JUGE contest harness.
#pragma once

#include <iosfwd>

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

// Writes suites for JUnit 4.12 and Java 8 to temp/testcases. Nothing but the protocol goes to `out`.
Ending runtool(const Call& call, std::istream& in, std::ostream& out);

}  // namespace joulegate::commands

// The patterns of Ant and Maven.
#pragma once

#include <string>
#include <string_view>

namespace joulegate::testrun {

// "*" and "?" stay within a folder, and "**" does not.
std::string glob_to_regex(std::string_view glob);

}  // namespace joulegate::testrun

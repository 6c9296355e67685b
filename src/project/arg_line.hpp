// Surefire's argLine.
#pragma once

#include <string>
#include <vector>

namespace joulegate::project {

// Splits at white space outside single and double quotes. As in Surefire, a backslash escapes nothing.
std::vector<std::string> split_arguments(std::string_view line);

}  // namespace joulegate::project

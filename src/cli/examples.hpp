// The examples at the end of each --help.
#pragma once

#include <string>
#include <string_view>

namespace joulegate::cli {

// `command` is empty for the program's own help.
std::string examples_of(std::string_view command);

}  // namespace joulegate::cli

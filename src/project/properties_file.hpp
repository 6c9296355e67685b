// The format of java.util.Properties.
#pragma once

#include <map>
#include <string>

namespace joulegate::project {

// The result is in UTF-8.
std::map<std::string, std::string> parse_properties(std::string_view text);

}  // namespace joulegate::project

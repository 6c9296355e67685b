// Compares two versions of a Java file by what other files and annotation processors can see of them.
#pragma once

#include <string_view>

namespace joulegate::javasource {

enum class Additions { Private, Any };

// Whether they differ only in comments, in the bodies of methods and what those import, and by members that
// `after` adds. The private ones are plain methods and constants.
bool keeps_outline(std::string_view before, std::string_view after, Additions allowed);

}  // namespace joulegate::javasource

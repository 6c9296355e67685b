// Many builds refuse a source file without the project's licence comment, so a suite gets that of its class.
#pragma once

#include <string>
#include <string_view>

namespace joulegate::suites {

// The comment that a Java file starts with, if it speaks of a licence or copyright; else empty. It ends with
// its line, and with an empty one if the file has that.
std::string licence_comment(std::string_view source);

}  // namespace joulegate::suites

// The files in which `java` and `javac` take arguments: a class path can be longer than the kernel allows one
// to be.
#pragma once

#include "support/files.hpp"

namespace joulegate::jvm {

// Writes it, and returns the "@file" that stands for them.
std::string argument_file(const fs::path& file, const std::vector<std::string>& arguments);

}  // namespace joulegate::jvm

// Class paths and class names from the command line. Both throw UsageError.
#pragma once

#include "support/files.hpp"

namespace joulegate::commands {

// A missing entry only warns, as `java` passes over it too.
std::vector<fs::path> read_class_path(std::string_view flag, const std::string& text,
                                      std::vector<std::string>& warnings);

// The name becomes a path, so it must not be one already.
void check_class_name(const std::string& name);

}  // namespace joulegate::commands

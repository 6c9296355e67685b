// Files of a cache, each with a checksum beside it, so that a damaged one is made anew and never used.
#pragma once

#include "support/files.hpp"

namespace joulegate {

void write_checksum(const fs::path& file);
bool is_as_checked(const fs::path& file);

void write_checked(const fs::path& file, std::string_view content);
// None if it is missing or damaged.
std::optional<std::string> read_checked(const fs::path& file);

}  // namespace joulegate

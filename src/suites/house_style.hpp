// Gives new suites the project's header and formatting.
#pragma once

#include "config/settings.hpp"
#include "model/diff.hpp"
#include "project/build.hpp"

namespace joulegate::suites {

// The text of `header_file` as a Java comment; empty if there is none. Throws UsageError.
std::string read_header(const config::GenerationTable& settings, const fs::path& project_directory);

// Runs `command`, or without one the build's own formatter. It works in the build's copy of the project, so
// that whatever else it rewrites is not the user's. If it fails, the edits stay as they are and a warning is
// returned.
std::optional<std::string> format_edits(std::vector<FileEdit>& edits, const std::string& command,
                                        const Project& head, const project::BuildRequest& build);

}  // namespace joulegate::suites

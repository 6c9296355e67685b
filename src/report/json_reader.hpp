// Reads the report.json of a `check` again. It may come from a stranger's pull request.
#pragma once

#include "report/report.hpp"

namespace joulegate::report {

inline constexpr std::size_t most_json_bytes = 16 << 20;

// Takes only what the comment shows, each value checked for its type and range. Throws JobError.
Report read_json(const fs::path& file);

}  // namespace joulegate::report

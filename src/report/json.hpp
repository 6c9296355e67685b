// report.json.
#pragma once

#include <string>

#include "report/report.hpp"

namespace joulegate::report {

inline constexpr int format_version = 1;

std::string to_json(const Report& report);

}  // namespace joulegate::report

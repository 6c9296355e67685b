// The formats that GitLab shows in a merge request. Other services read them too.
#pragma once

#include "report/report.hpp"

namespace joulegate::report {

// Head's tests, and the gate as one more.
std::string to_junit(const Report& report);
// Head's coverage of the changed source files, line by line.
std::string to_cobertura(const Report& report);
std::string to_open_metrics(const Report& report);

}  // namespace joulegate::report

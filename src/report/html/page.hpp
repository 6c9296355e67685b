// report.html: one file, without scripts or anything from the network.
#pragma once

#include "report/report.hpp"

namespace joulegate::report {

std::string to_html(const Report& report);

}  // namespace joulegate::report

// Joules and coverage by algorithm.
#pragma once

#include "model/study.hpp"

namespace joulegate::report {

std::string box_plots(const Study& study);

}  // namespace joulegate::report

// Tests every pair of algorithms against each other, class by class.
#pragma once

#include "model/study.hpp"

namespace joulegate::study {

// The p-values are adjusted over all the duels, for coverage and for energy apart.
std::vector<Duel> hold_duels(const std::vector<Trial>& trials);

}  // namespace joulegate::study

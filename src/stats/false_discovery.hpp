// Corrects for asking many questions at once.
#pragma once

#include <span>
#include <vector>

namespace joulegate::stats {

// Benjamini and Hochberg's adjusted p-values, in the order given. Of those at or below a rate, that share is
// expected to be false at most.
std::vector<double> benjamini_hochberg(std::span<const double> p_values);

}  // namespace joulegate::stats

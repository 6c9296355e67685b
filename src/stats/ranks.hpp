// Compares two independent samples by their ranks. Neither may be empty.
#pragma once

#include <span>

namespace joulegate::stats {

// The two-sided p-value of Wilcoxon's rank-sum test. It is exact, with ties too, for up to 60 values in all.
double rank_sum_p_value(std::span<const double> one, std::span<const double> other);

// Vargha and Delaney's A12: the chance that a value of `one` is the greater, with a tie as half.
double a12(std::span<const double> one, std::span<const double> other);

}  // namespace joulegate::stats

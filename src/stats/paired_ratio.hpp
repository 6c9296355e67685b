// The ratio of two costs that were measured in pairs, with an interval that survives repeated looks.
#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace joulegate::stats {

struct Pair {
  double base = 0;
  double head = 0;
};

struct RatioInterval {
  double ratio = 1;  // head over base: the geometric mean of the pairs' ratios
  double low = 1;
  double high = 1;
  double base = 0;  // the geometric mean of the base's figures
};

// One or two pairs do not tell the spread of their log ratios. This is 2.5 times that on a busy machine.
inline constexpr double assumed_spread = 0.25;

// A t-interval on the pairs' log ratios. Throws std::domain_error unless there is a pair, and all figures are
// positive.
RatioInterval paired_ratio(std::span<const Pair> pairs, double error_rate);

// The one-sided p-value against a true ratio of at most `ratio`. Pairs that all tie at it give 1.
double p_of_exceeding(std::span<const Pair> pairs, double ratio);

// The numbers of pairs at which sampling may stop. Each look gets an equal part of a 5% error rate
// (Bonferroni), so the interval at the look that ends the sampling is still a 95% interval.
inline constexpr std::array<std::size_t, 6> looks = {3, 4, 6, 9, 14, 24};
inline constexpr double error_rate_per_look = 0.05 / looks.size();

}  // namespace joulegate::stats

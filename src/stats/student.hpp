// Student's t-distribution.
#pragma once

namespace joulegate::stats {

// The t that |T| exceeds with probability `error_rate`. Throws std::domain_error unless
// 0 < error_rate < 1 and degrees_of_freedom > 0.
double critical_t(double error_rate, int degrees_of_freedom);

// The probability that T exceeds `t`, which may be infinite.
double upper_tail(double t, int degrees_of_freedom);

}  // namespace joulegate::stats

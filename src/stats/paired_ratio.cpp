#include "stats/paired_ratio.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "stats/student.hpp"

namespace joulegate::stats {

namespace {

struct LogRatios {
  double mean = 0;
  double standard_error = 0;
  double mean_base = 0;
  int degrees_of_freedom = 0;
};

LogRatios summarise(std::span<const Pair> pairs) {
  if (pairs.empty()) throw std::domain_error("a paired ratio needs a pair");
  const auto count = static_cast<double>(pairs.size());
  LogRatios logs{.degrees_of_freedom = static_cast<int>(pairs.size()) - 1};
  for (const Pair& pair : pairs) {
    if (pair.base <= 0 || pair.head <= 0) throw std::domain_error("a paired ratio needs positive figures");
    logs.mean += std::log(pair.head / pair.base) / count;
    logs.mean_base += std::log(pair.base) / count;
  }
  double squares = 0;
  for (const Pair& pair : pairs) squares += std::pow(std::log(pair.head / pair.base) - logs.mean, 2);
  double spread = std::sqrt(squares / std::max(count - 1, 1.0));
  if (pairs.size() < looks.front()) {
    constexpr int as_if_known = 1000;
    spread = std::max(spread, assumed_spread);
    logs.degrees_of_freedom = as_if_known;
  }
  logs.standard_error = spread / std::sqrt(count);
  return logs;
}

}  // namespace

RatioInterval paired_ratio(std::span<const Pair> pairs, double error_rate) {
  const LogRatios logs = summarise(pairs);
  const double margin = critical_t(error_rate, logs.degrees_of_freedom) * logs.standard_error;
  return {.ratio = std::exp(logs.mean),
          .low = std::exp(logs.mean - margin),
          .high = std::exp(logs.mean + margin),
          .base = std::exp(logs.mean_base)};
}

double p_of_exceeding(std::span<const Pair> pairs, double ratio) {
  constexpr double rounding = 1e-12;
  const LogRatios logs = summarise(pairs);
  const double excess = logs.mean - std::log(ratio);
  if (logs.standard_error < rounding) return excess > rounding ? 0 : 1;
  return upper_tail(excess / logs.standard_error, logs.degrees_of_freedom);
}

}  // namespace joulegate::stats

#include "model/energy_change.hpp"

#include <algorithm>

namespace joulegate {

double allowed_ratio(const EnergyChange& change, const Limits& limits) {
  const double floor = std::max(limits.min_increase, change.least_floor);
  const double by_floor = change.base_joules > 0 ? floor / change.base_joules : 0;
  return 1 + std::max(change.max_increase.value_or(limits.max_increase), by_floor);
}

std::optional<double> deciding_floor(const EnergyChange& change, const Limits& limits, double ratio) {
  if (ratio <= 1 + change.max_increase.value_or(limits.max_increase) || ratio > allowed_ratio(change, limits))
    return std::nullopt;
  return std::max(limits.min_increase, change.least_floor);
}

Outcome judge(const EnergyChange& change, const Limits& limits) {
  const double allowed = allowed_ratio(change, limits);
  if (change.high <= allowed) return Outcome::Within;
  return change.low > allowed && change.can_fail ? Outcome::Over : Outcome::Inconclusive;
}

}  // namespace joulegate

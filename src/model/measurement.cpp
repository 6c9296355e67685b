#include "model/measurement.hpp"

#include <algorithm>

namespace joulegate {

Outcome judge_total(const std::vector<double>& runs, double max_energy) {
  if (runs.empty()) return Outcome::Inconclusive;
  const double cheapest = std::ranges::min(runs);
  if (cheapest <= max_energy) return Outcome::Within;
  const std::size_t runs_needed = cheapest > 2 * max_energy ? 2 : 5;
  return runs.size() >= runs_needed ? Outcome::Over : Outcome::Inconclusive;
}

}  // namespace joulegate

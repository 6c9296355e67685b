#include "model/energy_change.hpp"

#include <algorithm>

namespace joulegate {
namespace {

// min_increase is for a run of tests, and would hide any single call.
double floor_of(const EnergyChange& change, const Limits& limits) {
  return std::max(change.scope.kind == EnergyScope::Kind::Call ? 0 : limits.min_increase, change.least_floor);
}

}  // namespace

double Work::units() const {
  constexpr std::uint64_t per_system_call = 3000, per_statement = 10'000;
  return static_cast<double>(bytecodes + system_calls * per_system_call + statements * per_statement) +
         static_cast<double>(allocated_bytes) / 2;
}

Work& Work::operator+=(const Work& more) {
  bytecodes += more.bytecodes;
  allocated_bytes += more.allocated_bytes;
  system_calls += more.system_calls;
  statements += more.statements;
  return *this;
}

EnergyChange counted_change(double ratio, int tests, double base_joules, EnergyScope scope) {
  return {ratio, ratio, ratio, 0, Outcome::Within, tests, base_joules, true, std::move(scope)};
}

double allowed_ratio(const EnergyChange& change, const Limits& limits) {
  const double floor = floor_of(change, limits);
  const double by_floor = change.base_joules > 0 ? floor / change.base_joules : 0;
  return 1 + std::max(change.max_increase.value_or(limits.max_increase), by_floor);
}

std::optional<double> deciding_floor(const EnergyChange& change, const Limits& limits, double ratio) {
  if (ratio <= 1 + change.max_increase.value_or(limits.max_increase) || ratio > allowed_ratio(change, limits))
    return std::nullopt;
  return floor_of(change, limits);
}

Outcome judge(const EnergyChange& change, const Limits& limits) {
  if (change.is_counted()) return change.outcome;
  const double allowed = allowed_ratio(change, limits);
  if (change.high <= allowed) return Outcome::Within;
  return change.low > allowed && change.can_fail ? Outcome::Over : Outcome::Inconclusive;
}

}  // namespace joulegate

#include "budget/purse.hpp"

#include <algorithm>

namespace joulegate::budget {
namespace {

constexpr double share_for_repairs = 0.03;  // of the budget, for the rounds of validation after the first

}  // namespace

Purse::Purse(const Ledger& ledger, const Schedule& schedule, BudgetPolicy policy, double taken)
    : ledger_(ledger), policy_(policy), set_aside_(taken + schedule.shared_seconds) {
  for (const Wave& wave : schedule.waves) {
    waiting_.add(wave.least_seconds, wave.weight);
    weight_ += wave.weight;
  }
}

double Purse::usable() const {
  constexpr double next_to_nothing = 1e-3;
  return std::max(ledger_.total_seconds() - set_aside_, next_to_nothing);
}

double Purse::grant(const Wave& wave) {
  const double all = usable();
  const double for_repairs = share_for_repairs * ledger_.total_seconds();
  const double left = all - for_repairs - settled_ - granted_ * all;
  double seconds = waiting_.grant(wave.least_seconds, wave.weight, left);
  if (policy_ == BudgetPolicy::Equal)
    seconds = std::max(wave.least_seconds, (all - for_repairs) * wave.weight / weight_);
  // Earlier waves may have overrun.
  const double fraction = std::min(seconds, left + for_repairs) / all;
  granted_ += fraction;
  return fraction;
}

void Purse::settle(double grant, double seconds) {
  granted_ -= grant;
  settled_ += seconds;
}

}  // namespace joulegate::budget

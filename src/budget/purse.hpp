// Shares what is left of a budget among the waves of one schedule.
#pragma once

#include "budget/ledger.hpp"
#include "budget/schedule.hpp"
#include "budget/waiting_claims.hpp"

namespace joulegate::budget {

// A grant is a fraction, as the budget in CPU-seconds follows the meter and the deadline.
class Purse {
 public:
  // `taken` is what has been spent or promised before this schedule, in CPU-seconds.
  Purse(const Ledger& ledger, const Schedule& schedule, BudgetPolicy policy, double taken);

  double grant(const Wave& wave);
  double seconds_of(double grant) const { return grant * usable(); }
  // `seconds` include the validation of its tests.
  void settle(double grant, double seconds);

 private:
  double usable() const;

  const Ledger& ledger_;
  BudgetPolicy policy_;
  double set_aside_;
  WaitingClaims waiting_;
  double weight_ = 0;   // of all waves
  double granted_ = 0;  // to the running ones
  double settled_ = 0;  // the CPU-seconds of the finished ones
};

}  // namespace joulegate::budget

#include "testrun/allowance.hpp"

namespace joulegate::testrun {

double Allowance::spent() const {
  if (budget_.unit == Budget::Unit::Evaluations) return evaluations_;
  const Expense so_far = tally_.so_far();
  return budget_.unit == Budget::Unit::Joules ? so_far.joules : so_far.cpu_seconds;
}

bool Allowance::is_spent() {
  constexpr std::chrono::milliseconds between_looks(100);
  const auto now = std::chrono::steady_clock::now();
  if (!is_spent_ && (now >= next_look_ || budget_.unit == Budget::Unit::Evaluations)) {
    next_look_ = now + between_looks;
    is_spent_ = spent() >= budget_.amount;
  }
  return is_spent_;
}

}  // namespace joulegate::testrun

// What is left of [measure] budget.
#pragma once

#include <chrono>

#include "energy/tally.hpp"
#include "model/budget.hpp"

namespace joulegate::testrun {

// It counts the whole process tree from its start on.
class Allowance {
 public:
  Allowance(Budget budget, energy::Meter& meter) : budget_(budget), tally_(meter) {}

  // An evaluation is one run of a test or a call.
  void count_evaluation() { ++evaluations_; }

  // In the budget's unit.
  double spent() const;
  bool can_pay(double amount) const { return spent() + amount <= budget_.amount; }
  // Cheap enough to ask all the time, as it looks only now and then.
  bool is_spent();

 private:
  Budget budget_;
  energy::Tally tally_;
  double evaluations_ = 0;
  std::chrono::steady_clock::time_point next_look_;
  bool is_spent_ = false;
};

}  // namespace joulegate::testrun

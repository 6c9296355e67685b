// An amount that generation may spend.
#pragma once

namespace joulegate {

struct Budget {
  enum class Unit { Joules, CpuSeconds, Evaluations };

  Unit unit = Unit::Joules;
  double amount = 0;
};

enum class BudgetPolicy {
  Adaptive,  // slice by slice, to the class that gains most
  Equal,     // the same for every class
};

}  // namespace joulegate

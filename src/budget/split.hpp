// How one budget is divided between classes.
#pragma once

#include "model/generation.hpp"

namespace joulegate::budget {

// A class's claim on the budget.
inline double weight_of(const BudgetShare& share, BudgetPolicy policy) {
  constexpr double of_any_class = 4;  // one without branches needs tests too
  return policy == BudgetPolicy::Equal ? 1 : of_any_class + share.complexity + share.open_branches;
}

// In the order of the groups and their classes. A class that cannot be read, or has no code, gets nothing.
std::vector<BudgetShare> plan_shares(const std::vector<TargetGroup>& groups, Budget budget,
                                     BudgetPolicy policy = BudgetPolicy::Adaptive);

}  // namespace joulegate::budget

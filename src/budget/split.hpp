// How one budget is divided between classes.
#pragma once

#include "model/generation.hpp"

namespace joulegate::budget {

// A class's claim on the budget.
inline double weight_of(const BudgetShare& share, BudgetPolicy policy) {
  return policy == BudgetPolicy::Equal ? 1 : 4.0 + share.complexity + share.open_branches;
}

// In the order of the groups and their classes. A class that cannot be read, or has no code, gets nothing.
std::vector<BudgetShare> plan_shares(const std::vector<TargetGroup>& groups, Budget budget,
                                     BudgetPolicy policy = BudgetPolicy::Adaptive);

}  // namespace joulegate::budget

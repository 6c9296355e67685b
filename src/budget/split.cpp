#include "budget/split.hpp"

#include "budget/survey.hpp"

namespace joulegate::budget {

std::vector<BudgetShare> plan_shares(const std::vector<TargetGroup>& groups, Budget budget,
                                     BudgetPolicy policy) {
  const std::vector<Subject> subjects = survey(groups);
  double total = 0;
  for (const Subject& subject : subjects)
    total += subject.needs_search() ? weight_of(subject.share, policy) : 0;
  std::vector<BudgetShare> shares;
  for (const Subject& subject : subjects) {
    shares.push_back(subject.share);
    if (subject.needs_search())
      shares.back().amount = budget.amount * weight_of(subject.share, policy) / total;
  }
  return shares;
}

}  // namespace joulegate::budget

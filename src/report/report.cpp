#include "report/report.hpp"

#include <algorithm>
#include <set>

namespace joulegate::report {

Result Report::result() const {
  if (error) return Result::Error;
  return verdict.passed() ? Result::Pass : Result::Fail;
}

std::vector<std::string> Report::all_reasons() const {
  std::vector<std::string> reasons = verdict.reasons;
  if (error) reasons.insert(reasons.begin(), *error);
  return reasons;
}

std::vector<std::string> Report::all_warnings() const {
  std::vector<std::string> all = warnings;
  if (generation) all.insert(all.end(), generation->warnings.begin(), generation->warnings.end());
  all.insert(all.end(), verdict.warnings.begin(), verdict.warnings.end());
  std::set<std::string> seen;
  std::erase_if(all, [&](const std::string& warning) { return !seen.insert(warning).second; });
  return all;
}

std::vector<BehaviourChange> Report::behaviour_changes() const {
  std::vector<BehaviourChange> all = verdict.behaviour_changes;
  if (!generation) return all;
  for (const ClassResult& result : generation->classes) {
    for (const Repair& repair : result.repairs) {
      auto known = std::ranges::find_if(all, [&](const BehaviourChange& change) {
        return change.class_name == result.name && change.test == repair.test;
      });
      if (known == all.end())
        known = all.insert(known, {result.name, repair.test, repair.was, repair.now, false});
      known->call = repair.call;
      known->repair = repair.replacement.empty() ? "dropped" : "re-recorded";
    }
  }
  return all;
}

fs::path Report::source_of(const std::string& class_name) const {
  if (!changes) return {};
  const auto change = std::ranges::find(*changes, class_name, &ClassChange::name);
  return change == changes->end() ? fs::path() : change->source;
}

const BudgetShare* Report::share_of(const std::string& class_name) const {
  const auto share = std::ranges::find(shares, class_name, &BudgetShare::name);
  return share == shares.end() ? nullptr : &*share;
}

}  // namespace joulegate::report

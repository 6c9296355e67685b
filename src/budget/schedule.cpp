#include "budget/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "budget/split.hpp"

namespace joulegate::budget {
namespace {

// In CPU-seconds.
constexpr double per_module = 2.2;                                // a compiler and three JVMs for validation
constexpr double to_start_mockito = 2.0, to_start_assertj = 0.3;  // in those JVMs
constexpr double per_jar = 0.005;                                 // that each of them opens
constexpr double worker_start = 0.2;
constexpr double least_search = 0.12;

constexpr std::size_t largest_wave = 40;  // each paused search keeps its classes loaded

double validation_of_module(const TargetGroup& group, generator::Conventions conventions) {
  return per_module + per_jar * static_cast<double>(group.class_path.size()) +
         (conventions.uses_mockito ? to_start_mockito : 0) +
         (conventions.uses_assertj ? to_start_assertj : 0);
}

// Dealt in turn, so that every wave has large and small classes to move its budget between.
void deal(const std::vector<std::size_t>& chosen, std::size_t count, const std::vector<Subject>& subjects,
          BudgetPolicy policy, std::vector<Wave>& all) {
  std::vector<Wave> waves(count);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    Wave& wave = waves[i % count];
    wave.subjects.push_back(chosen[i]);
    wave.least_seconds += least_seconds(subjects[chosen[i]]);
    wave.weight += weight_of(subjects[chosen[i]].share, policy);
  }
  // The heaviest is the last to be searched, and gets what the others leave.
  all.insert(all.end(), waves.rbegin(), waves.rend());
}

}  // namespace

double least_seconds(const Subject& subject) {
  const int tests = subject.needs_search() ? std::min(subject.share.complexity, 100) : 0;
  return least_search + generator::validation_per_test(TestFramework::JUnit5) * tests;
}

Schedule make_schedule(const std::vector<Subject>& subjects,
                       const std::vector<generator::Conventions>& conventions,
                       const GenerationRequest& request, const Ledger& ledger) {
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    if (subjects[i].needs_search() || (request.wants_calls && subjects[i].has_stored_calls()))
      wanted.push_back(i);
  }
  std::ranges::stable_sort(wanted, std::greater{}, [&](std::size_t i) {
    return std::pair(subjects[i].target->existing_suite_fails, weight_of(subjects[i].share, request.policy));
  });

  const bool counts_evaluations = request.budget.unit == Budget::Unit::Evaluations;
  const auto price = [&](const Subject& subject, bool is_first_of_group) {
    return counts_evaluations
               ? 1
               : least_seconds(subject) + (is_first_of_group
                                               ? validation_of_module(request.groups[subject.result.group],
                                                                      conventions[subject.result.group]) +
                                                     worker_start
                                               : 0);
  };
  double available = counts_evaluations ? request.budget.amount : ledger.total_seconds();
  double needed = 0;
  std::set<std::size_t> groups;
  std::vector<std::vector<std::size_t>> chosen(request.groups.size());
  for (const std::size_t i : wanted) {
    const std::size_t group = subjects[i].result.group;
    needed += price(subjects[i], groups.insert(group).second);
    const double cost = price(subjects[i], chosen[group].empty());
    if (cost > available) continue;
    available -= cost;
    chosen[group].push_back(i);
  }

  const bool is_short = counts_evaluations || needed > ledger.total_seconds();
  Schedule schedule{.shortfall = "the budget was spent before its turn"};
  if (is_short) {
    schedule.shortfall =
        "the budget is too small; this call needs at least " +
        (counts_evaluations ? fmt::format("{}evals", needed) : ledger.in_budget_unit(needed));
  }
  // With evaluations, no class may depend on another's timing.
  const bool takes_turns = request.policy == BudgetPolicy::Adaptive && !counts_evaluations;
  const std::size_t lanes = std::max(request.jobs, 1);
  for (const std::vector<std::size_t>& members : chosen) {
    if (members.empty()) continue;
    const std::size_t rounds = (members.size() + lanes * largest_wave - 1) / (lanes * largest_wave);
    deal(members, takes_turns ? std::min(rounds * lanes, members.size()) : members.size(), subjects,
         request.policy, schedule.waves);
    const std::size_t group = subjects[members[0]].result.group;
    schedule.shared_seconds += validation_of_module(request.groups[group], conventions[group]);
  }
  return schedule;
}

}  // namespace joulegate::budget

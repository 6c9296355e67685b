#include "budget/schedule.hpp"

#include <algorithm>

#include "budget/split.hpp"

namespace joulegate::budget {
namespace {

constexpr std::size_t largest_wave = 40;  // each paused search keeps its classes loaded
constexpr double least_for_a_lane = 3;    // CPU-seconds; each lane warms up a JVM of its own

// Dealt in turn, so that every wave has large and small classes to move its budget between.
void deal(const std::vector<std::size_t>& chosen, std::size_t count, const std::vector<Subject>& subjects,
          const Prices& prices, BudgetPolicy policy, std::vector<Wave>& all) {
  std::vector<Wave> waves(count);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    Wave& wave = waves[i % count];
    wave.subjects.push_back(chosen[i]);
    wave.least_seconds += prices.least_for(subjects[chosen[i]]);
    wave.weight += weight_of(subjects[chosen[i]].share, policy);
  }
  // The heaviest is the last to be searched, and gets what the others leave.
  all.insert(all.end(), waves.rbegin(), waves.rend());
}

}  // namespace

std::vector<std::size_t> by_urgency(const std::vector<Subject>& subjects, const GenerationRequest& request) {
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    if (subjects[i].needs_search() || (request.wants_calls && subjects[i].has_stored_calls()))
      wanted.push_back(i);
  }
  std::ranges::stable_sort(wanted, std::greater{}, [&](std::size_t i) {
    return std::pair(subjects[i].target->existing_suite_fails, weight_of(subjects[i].share, request.policy));
  });
  return wanted;
}

Schedule make_schedule(const std::vector<Subject>& subjects, const std::vector<std::size_t>& waiting,
                       const std::vector<Prices>& prices, const GenerationRequest& request,
                       double available) {
  const bool counts_evaluations = request.budget.unit == Budget::Unit::Evaluations;
  const auto price = [&](const Subject& subject, bool is_first_of_group) {
    const Prices& own = prices[subject.result.group];
    return counts_evaluations
               ? 1
               : own.least_for(subject) + (is_first_of_group ? own.validation + own.worker : 0);
  };
  Schedule schedule;
  double left = available;
  std::set<std::size_t> groups;
  std::vector<std::vector<std::size_t>> chosen(request.groups.size());
  for (const std::size_t i : waiting) {
    const std::size_t group = subjects[i].result.group;
    schedule.needed += price(subjects[i], groups.insert(group).second);
    const double cost = price(subjects[i], chosen[group].empty());
    schedule.leaves_out |= cost > left;
    if (cost > left) continue;
    left -= cost;
    if (chosen[group].empty()) schedule.shared_seconds += prices[group].validation;
    chosen[group].push_back(i);
  }
  schedule.spare = left;

  // With evaluations, no class may depend on another's timing.
  const bool takes_turns = request.policy == BudgetPolicy::Adaptive && !counts_evaluations;
  const auto lanes = static_cast<std::size_t>(std::clamp<double>(
      (available - schedule.shared_seconds) / least_for_a_lane, 1, std::max(request.jobs, 1)));
  for (std::size_t group = 0; group < chosen.size(); ++group) {
    const std::vector<std::size_t>& members = chosen[group];
    const std::size_t rounds = (members.size() + lanes * largest_wave - 1) / (lanes * largest_wave);
    deal(members, takes_turns ? std::min(rounds * lanes, members.size()) : members.size(), subjects,
         prices[group], request.policy, schedule.waves);
  }
  return schedule;
}

}  // namespace joulegate::budget

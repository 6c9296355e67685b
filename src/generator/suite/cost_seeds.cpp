#include "generator/suite/cost_seeds.hpp"

#include <algorithm>
#include <set>

#include "generator/suite/minimiser.hpp"
#include "generator/suite/selection.hpp"
#include "generator/testcase/test_text.hpp"

namespace joulegate::generator {
namespace {

constexpr int most_for_a_method = 6;
constexpr std::size_t most_seeds = 40;
constexpr int most_tries_to_shorten = 60;

class Chooser {
 public:
  Chooser(const Plan& plan, const std::vector<bool>& changed, Executor& executor)
      : executor_(executor), method_of_(plan.slot_count, -1) {
    for (const Goal& goal : plan.goals) {
      if (!goal.is_basic() || !changed[goal.method]) continue;
      for (const int slot : goal.slots) method_of_[slot] = goal.method;
    }
  }

  // The slots in changed methods that the test covers; none if it is unfit.
  std::set<int> reach(const Test& test, int cost) {
    const Run& run = executor_.run(test, fuel_for(cost));
    std::set<int> slots;
    for (const Touch& touch : run.touches) {
      if (run.ending == Ending::Returned && touch.distance == 0 && method_of_[touch.slot] >= 0)
        slots.insert(touch.slot);
    }
    return slots;
  }

  // Whether the slots add to what the calls taken so far cover, in a method that has room for another.
  bool take(const std::set<int>& slots) {
    std::set<int> methods;
    for (const int slot : slots) {
      if (!covered_.contains(slot) && calls_[method_of_[slot]] < most_for_a_method)
        methods.insert(method_of_[slot]);
    }
    for (const int method : methods) ++calls_[method];
    if (!methods.empty()) covered_.insert(slots.begin(), slots.end());
    return !methods.empty();
  }

 private:
  Executor& executor_;
  std::vector<int> method_of_;  // by slot; -1 outside the changed methods
  std::set<int> covered_;
  std::map<int, int> calls_;  // by method
};

}  // namespace

std::vector<std::string> choose_cost_seeds(const Plan& plan, const std::vector<bool>& changed,
                                           const Archive& archive, Executor& executor,
                                           const Fixture& fixture) {
  if (std::ranges::count(changed, true) == 0) return {};
  Chooser chooser(plan, changed, executor);
  std::vector<std::pair<EntryPointer, std::set<int>>> candidates;
  for (const EntryPointer& entry : archive.covering())
    candidates.emplace_back(entry, chooser.reach(entry->test, entry->cost));
  // The test that gets deepest is the likeliest to enter the loops.
  std::ranges::stable_sort(candidates, std::greater{}, [](const auto& each) { return each.second.size(); });
  std::vector<std::string> seeds;
  for (const auto& candidate : candidates) {
    if (seeds.size() == most_seeds || !chooser.take(candidate.second)) continue;
    int tries = 0;
    const Test test = minimise(candidate.first->test, [&](Test& shorter) {
      return ++tries <= most_tries_to_shorten &&
             std::ranges::includes(chooser.reach(shorter, candidate.first->cost), candidate.second);
    });
    const Test whole = with_set_up_inlined(test, fixture);
    if (length(whole) <= max_statements) seeds.push_back(to_text(whole));
  }
  return seeds;
}

}  // namespace joulegate::generator

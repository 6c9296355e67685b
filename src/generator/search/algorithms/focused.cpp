// The algorithm "auto": DynaMOSA, recast for an executor so quick that ranking would cost more than testing.
// The archive is its first front, and most offspring are bred for one goal.
#include <algorithm>
#include <cmath>

#include "generator/search/algorithms/algorithms.hpp"
#include "generator/search/population.hpp"

namespace joulegate::generator {
namespace {

constexpr int longest_drift = 2500;            // in weight
constexpr std::size_t most_ranked_goals = 16;  // with more, the first front fills the population by itself

class Focused : public Explorer {
 public:
  explicit Focused(Arena& arena) : arena_(arena) {}

  void advance() override;
  bool is_starting() const override {
    return arena_.evaluations() < 2 * arena_.builder.catalog().targets().size() + population_size;
  }

 private:
  EntryPointer pick_from_corpus();
  void offer_to_population(Test& test, const Arena::Outcome& outcome);
  void breed();

  Arena& arena_;
  std::vector<Individual> population_;
  int ranked_for_ = 0;  // the active goals, by the count of their changes
};

EntryPointer Focused::pick_from_corpus() {
  EntryPointer best = arena_.random.pick(arena_.corpus());
  for (int draw = 0; draw < 2; ++draw) {
    const EntryPointer& other = arena_.random.pick(arena_.corpus());
    if (other->effort < best->effort) best = other;
  }
  return best;
}

void Focused::offer_to_population(Test& test, const Arena::Outcome& outcome) {
  if (outcome.run == nullptr || arena_.active_goals().size() > most_ranked_goals || test.empty() ||
      outcome.weight > longest_drift)
    return;
  Individual individual;
  individual.distances.reserve(arena_.active_goals().size());
  for (const int goal : arena_.active_goals())
    individual.distances.push_back(distance_in(*outcome.run, arena_.plan.goals[goal]));
  if (std::ranges::all_of(individual.distances, [](float distance) { return std::isinf(distance); })) return;
  individual.entry = std::make_shared<Entry>(Entry{std::move(test), outcome.weight, outcome.run->cost});
  population_.push_back(std::move(individual));
}

void Focused::breed() {
  const double before = arena_.effort();
  const int choice = arena_.random.below(100);
  const int id = choice < 60 ? arena_.pick_goal() : -1;
  const Goal* goal = id >= 0 ? &arena_.plan.goals[id] : nullptr;
  arena_.values.focus(goal != nullptr ? &arena_.plan.methods[goal->method].constants : nullptr);
  EntryPointer parent;
  if (goal != nullptr && choice < 52) parent = arena_.parent_for(id);
  if (goal == nullptr && choice < 90 && !arena_.corpus().empty()) parent = pick_from_corpus();
  if (choice < 10 && !population_.empty()) parent = arena_.random.pick(population_).entry;

  Test test;
  if (parent == nullptr) {
    const bool has_caller = goal != nullptr && !arena_.callers_of(*goal).empty();
    test = arena_.variation.random_test(has_caller ? arena_.random.pick(arena_.callers_of(*goal)) : nullptr);
  } else if (!arena_.corpus().empty() && arena_.random.chance(0.15)) {
    test = arena_.variation.cross(arena_.random.pick(arena_.corpus())->test, parent->test);
    if (arena_.random.chance(0.3)) arena_.variation.mutate(test);
  } else {
    test = parent->test;
    const bool only_values = goal == nullptr && arena_.techniques.fuzzing && arena_.random.chance(0.5);
    if (!only_values || arena_.variation.mutate_values(test) == no_value) arena_.variation.mutate(test);
  }
  const Arena::Outcome outcome = arena_.evaluate(test, parent != nullptr ? parent->cost : 0);
  if (parent != nullptr) parent->effort += arena_.effort() - before;
  if (goal != nullptr) arena_.charge(id, arena_.effort() - before);
  if (goal != nullptr && outcome.run != nullptr && outcome.entry == nullptr &&
      outcome.weight <= longest_drift && arena_.random.chance(0.1)) {
    arena_.archive.drift(*goal, std::make_shared<Entry>(Entry{test, outcome.weight, outcome.run->cost}),
                         *outcome.run);
  }
  offer_to_population(test, outcome);
}

void Focused::advance() {
  if (is_starting()) {
    const OperationList& targets = arena_.builder.catalog().targets();
    for (std::size_t i = 0; i < population_size && arena_.has_time(); ++i) {
      Test test = arena_.variation.random_test(
          targets.empty() ? nullptr : targets[arena_.evaluations() % targets.size()]);
      arena_.evaluate(test);
    }
    return;
  }
  if (std::exchange(ranked_for_, arena_.changes_of_active_goals()) != arena_.changes_of_active_goals())
    population_.clear();
  for (std::size_t i = 0; i < population_size && arena_.has_time(); ++i) breed();
  std::ranges::reverse(population_);  // among equals, the young survive
  population_ = select_survivors(std::move(population_),
                                 population_size - std::min(arena_.active_goals().size(), population_size));
}

}  // namespace

std::unique_ptr<Explorer> make_focused(Arena& arena) { return std::make_unique<Focused>(arena); }

}  // namespace joulegate::generator

// DynaMOSA (Panichella, Kifetew and Tonella, 2018). An individual is one test, and each open goal is an
// objective from the moment that a goal it depends on is covered.
#include <algorithm>

#include "generator/search/algorithms/algorithms.hpp"
#include "generator/search/algorithms/pareto.hpp"
#include "generator/search/algorithms/specimen.hpp"

namespace joulegate::generator {
namespace {

constexpr double fresh_rate = 0.1;
constexpr float unreached = 100;
constexpr float per_block = 0.001F;  // small enough to break ties only

class DynaMosa : public Explorer {
 public:
  explicit DynaMosa(Arena& arena) : arena_(arena), reached_(arena.plan.goals.size(), unreached) {}

  void advance() override {
    while (offspring_.size() < population_size && arena_.has_time())
      offspring_.emplace_back(breed()).run_in(arena_);
    if (offspring_.size() == population_size) select();
  }

 private:
  Specimen breed() {
    Random& random = arena_.random;
    if (parents_.empty() || random.chance(fresh_rate)) return fresh_specimen(arena_);
    const auto pick = [&]() -> const Specimen& {
      return parents_[tournament(random, parents_.size(), tournament_size)];
    };
    const Specimen& parent = pick();
    Specimen child{
        random.chance(crossover_rate) ? arena_.variation.cross(parent.test, pick().test) : parent.test,
        parent.cost};
    arena_.variation.mutate(child.test);
    return child;
  }

  // The approach level, plus the branch distance where the test turned away.
  float fitness(int id, int levels_left) const {
    if (reached_[id] != unreached || levels_left == 0) return reached_[id];
    float nearest = unreached;
    for (const int controller : arena_.plan.goals[id].controllers)
      nearest = std::min(nearest, 1 + fitness(controller, levels_left - 1));
    return nearest;
  }

  // Basic block coverage: how far a test got towards the goal before it threw.
  float blocks_towards(const Goal& goal) const {
    float blocks = 0;
    for (int point = goal.previous; point >= 0; point = arena_.plan.goals[point].previous)
      blocks += reached_[point] == 0 ? 1 : 0;
    return blocks;
  }

  Objectives objectives_of(const Specimen& specimen) {
    constexpr int deepest_approach = 4;
    for (const auto& [goal, distance] : specimen.distances)
      reached_[goal] = std::min(reached_[goal], distance);
    Objectives objectives;
    for (const int id : arena_.active_goals()) {
      objectives.push_back(fitness(id, deepest_approach));
      if (arena_.techniques.block_coverage && reached_[id] == unreached)
        objectives.back() -= per_block * blocks_towards(arena_.plan.goals[id]);
    }
    for (const auto& [goal, distance] : specimen.distances) reached_[goal] = unreached;
    return objectives;
  }

  void select() {
    if (arena_.is_stale()) arena_.refresh_goals();
    std::vector<Specimen> all = std::exchange(offspring_, {});
    std::ranges::move(std::exchange(parents_, {}), std::back_inserter(all));
    std::vector<Objectives> points;
    std::vector<int> lengths;
    for (const Specimen& specimen : all) {
      points.push_back(objectives_of(specimen));
      lengths.push_back(length(specimen.test));
    }
    for (const std::size_t index : best_by_preference(points, lengths, population_size))
      parents_.push_back(std::move(all[index]));
  }

  Arena& arena_;
  std::vector<Specimen> parents_;  // the best first
  std::vector<Specimen> offspring_;
  std::vector<float> reached_;  // by goal, for the test that is being judged
};

}  // namespace

std::unique_ptr<Explorer> make_dynamosa(Arena& arena) { return std::make_unique<DynaMosa>(arena); }

}  // namespace joulegate::generator

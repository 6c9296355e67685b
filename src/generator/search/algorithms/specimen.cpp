#include "generator/search/algorithms/specimen.hpp"

#include <algorithm>

namespace joulegate::generator {

void Specimen::run_in(Arena& arena) {
  constexpr float almost_one = 0.9999F;
  has_run = true;
  distances.clear();
  const Run* run = arena.evaluate(test, cost).run;
  if (run == nullptr) return;
  cost = run->cost;
  for (const Touch& touch : run->touches) {
    for (const int goal : arena.goals_of(touch.slot))
      distances.emplace_back(goal, std::min(almost_one, 1 - 1 / (touch.distance + 1)));
  }
}

Specimen fresh_specimen(Arena& arena) {
  constexpr double archive_rate = 0.2;
  if (arena.corpus().empty() || !arena.random.chance(archive_rate)) return {arena.variation.random_test()};
  const Entry& archived = *arena.random.pick(arena.corpus());
  Specimen mutant{archived.test, archived.cost};
  arena.variation.mutate(mutant.test);
  return mutant;
}

std::size_t tournament(Random& random, std::size_t size, int entrants) {
  int best = random.below(size);
  for (int draw = 1; draw < entrants; ++draw) best = std::min(best, random.below(size));
  return best;
}

}  // namespace joulegate::generator

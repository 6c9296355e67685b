// The steady-state genetic algorithm: two suites at a time have two children, which take their parents'
// places unless the better parent beats them both.
#include <algorithm>

#include "generator/search/algorithms/suite_evolution.hpp"

namespace joulegate::generator {
namespace {

class SteadyState : public Scheme {
 public:
  Suites breed(Suites& parents, SuiteOperators& operators, Random& random) override {
    if (!std::ranges::is_sorted(parents, {}, &Suite::fitness))
      std::ranges::stable_sort(parents, {}, &Suite::fitness);
    first_ = tournament(random, parents.size(), tournament_size);
    second_ = tournament(random, parents.size() - 1, tournament_size);
    if (second_ >= first_) ++second_;
    Suites children{parents[first_], parents[second_]};
    if (random.chance(crossover_rate)) operators.cross(children[0], children[1]);
    for (Suite& child : children) operators.mutate(child);
    return children;
  }

  void replace(Suites& parents, Suites offspring) override {
    if (std::min(parents[first_].fitness(), parents[second_].fitness()) <
        std::min(offspring[0].fitness(), offspring[1].fitness()))
      return;
    parents[first_] = std::move(offspring[0]);
    parents[second_] = std::move(offspring[1]);
  }

 private:
  std::size_t first_ = 0;
  std::size_t second_ = 0;
};

}  // namespace

std::unique_ptr<Scheme> make_steady_state() { return std::make_unique<SteadyState>(); }

}  // namespace joulegate::generator

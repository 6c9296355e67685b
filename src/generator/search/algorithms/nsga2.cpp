// NSGA-II on suites: each coverage criterion is an objective of its own, and so is the length. Parents and
// children survive front by front, and the least crowded first.
#include <algorithm>

#include "generator/search/algorithms/suite_evolution.hpp"

namespace joulegate::generator {
namespace {

Suites best_of(Suites suites, std::size_t count) {
  std::vector<Objectives> points;
  for (const Suite& suite : suites)
    points.emplace_back(suite.objectives).push_back(static_cast<float>(suite.length));
  Suites best;
  for (const std::size_t index : best_by_fronts(points, count)) best.push_back(std::move(suites[index]));
  return best;
}

class Nsga2 : public Scheme {
 public:
  Suites breed(Suites& parents, SuiteOperators& operators, Random& random) override {
    if (!std::exchange(is_ranked_, true)) parents = best_of(parents, parents.size());
    Suites children;
    while (children.size() < parents.size()) {
      Suite one = parents[tournament(random, parents.size(), 2)];
      Suite other = parents[tournament(random, parents.size(), 2)];
      if (random.chance(crossover_rate)) operators.cross(one, other);
      operators.mutate(children.emplace_back(std::move(one)));
      operators.mutate(children.emplace_back(std::move(other)));
    }
    return children;
  }

  void replace(Suites& parents, Suites offspring) override {
    const std::size_t size = parents.size();
    std::ranges::move(parents, std::back_inserter(offspring));
    parents = best_of(std::move(offspring), size);
  }

 private:
  bool is_ranked_ = false;
};

}  // namespace

std::unique_ptr<Scheme> make_nsga2() { return std::make_unique<Nsga2>(); }

}  // namespace joulegate::generator

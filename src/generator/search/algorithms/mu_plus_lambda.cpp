// The (mu + lambda) evolutionary algorithm, with lambda = mu: each suite has one mutant, there is no
// crossover, and the better half of parents and mutants together survives.
#include <algorithm>

#include "generator/search/algorithms/suite_evolution.hpp"

namespace joulegate::generator {
namespace {

class MuPlusLambda : public Scheme {
 public:
  Suites breed(Suites& parents, SuiteOperators& operators, Random& /*random*/) override {
    Suites mutants = parents;
    for (Suite& mutant : mutants) operators.mutate(mutant);
    return mutants;
  }

  void replace(Suites& parents, Suites offspring) override {
    const std::size_t mu = parents.size();
    std::ranges::move(parents,
                      std::back_inserter(offspring));  // last, so that among equals the young survive
    std::ranges::stable_sort(offspring, {}, &Suite::fitness);
    offspring.resize(mu);
    parents = std::move(offspring);
  }
};

}  // namespace

std::unique_ptr<Scheme> make_mu_plus_lambda() { return std::make_unique<MuPlusLambda>(); }

}  // namespace joulegate::generator

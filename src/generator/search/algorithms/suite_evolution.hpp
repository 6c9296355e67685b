// What the algorithms that evolve whole suites share (Fraser and Arcuri, 2013). Goals that the archive covers
// leave the fitness.
#pragma once

#include <numeric>

#include "generator/search/algorithms/pareto.hpp"
#include "generator/search/algorithms/specimen.hpp"

namespace joulegate::generator {

struct Suite {
  std::vector<std::shared_ptr<Specimen>> tests;  // shared with its relatives until they mutate
  // For the open branches, lines and boundaries: the sum of its least distances, each at most 1.
  Objectives objectives;
  int length = 0;

  // For the algorithms with one objective. Less is better.
  std::pair<float, int> fitness() const {
    return {std::accumulate(objectives.begin(), objectives.end(), 0.0F), length};
  }
};

using Suites = std::vector<Suite>;

class SuiteOperators {
 public:
  virtual ~SuiteOperators() = default;

  // Swaps their ends.
  virtual void cross(Suite& one, Suite& other) = 0;
  // Changes one of its tests on average, and may add some.
  virtual void mutate(Suite& suite) = 0;
};

// What sets one of these algorithms apart.
class Scheme {
 public:
  virtual ~Scheme() = default;

  // It may reorder the parents.
  virtual Suites breed(Suites& parents, SuiteOperators& operators, Random& random) = 0;
  // `offspring` are those of the last breed(), now with their objectives.
  virtual void replace(Suites& parents, Suites offspring) = 0;
};

std::unique_ptr<Scheme> make_steady_state();
std::unique_ptr<Scheme> make_mu_plus_lambda();
std::unique_ptr<Scheme> make_nsga2();

std::unique_ptr<Explorer> evolve_suites(Arena& arena, std::unique_ptr<Scheme> scheme);

}  // namespace joulegate::generator

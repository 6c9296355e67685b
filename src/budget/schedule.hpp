// Which classes a budget can afford, and which of them share a worker.
#pragma once

#include "budget/prices.hpp"

namespace joulegate::budget {

// Classes of one group whose searches take turns in one worker. The most pressing comes first.
struct Wave {
  std::vector<std::size_t> subjects;
  double least_seconds = 0;
  double weight = 0;
};

struct Schedule {
  std::vector<Wave> waves;
  double shared_seconds = 0;  // for the compiler and the JVMs of validation
  double needed = 0;          // to leave no class out
  double spare = 0;           // beyond the least of those that it affords
  bool leaves_out = false;
};

// Those that need a worker. Suites that need repair come first, then the classes with the most to test.
std::vector<std::size_t> by_urgency(const std::vector<Subject>& subjects, const GenerationRequest& request);

// Affords the `waiting` subjects in their order. `available` is in CPU-seconds, or evaluations if the budget
// is. `prices` are by group.
Schedule make_schedule(const std::vector<Subject>& subjects, const std::vector<std::size_t>& waiting,
                       const std::vector<Prices>& prices, const GenerationRequest& request, double available);

}  // namespace joulegate::budget

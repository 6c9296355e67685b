// A test with what it reached, and how the genetic algorithms make new ones. The rates are EvoSuite's.
#pragma once

#include "generator/search/arena.hpp"

namespace joulegate::generator {

inline constexpr double crossover_rate = 0.75;
inline constexpr int tournament_size = 10;

struct Specimen {
  Test test;
  int cost = 0;
  bool has_run = false;
  std::vector<std::pair<int, float>> distances;  // of the goals that it reached, from 0 to below 1

  void run_in(Arena& arena);
};

// A random test, or now and then a mutant of an archived one.
Specimen fresh_specimen(Arena& arena);

// The winner among `size` individuals that are sorted with the best first.
std::size_t tournament(Random& random, std::size_t size, int entrants);

}  // namespace joulegate::generator

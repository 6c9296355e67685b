// The population of "auto" behind its first front, which is the archive: tests that are best at no goal,
// ranked by non-domination.
#pragma once

#include "generator/random.hpp"
#include "generator/search/archive.hpp"

namespace joulegate::generator {

struct Individual {
  EntryPointer entry;
  std::vector<float> distances;  // by active goal
};

// The best `count`: front by front, and within the last front that fits, the least crowded.
std::vector<Individual> select_survivors(std::vector<Individual> candidates, std::size_t count);

}  // namespace joulegate::generator

// The parts of the search that can be turned on and off, to measure what each one adds.
#pragma once

#include "model/generation.hpp"

namespace joulegate::generator {

struct Techniques {
  bool block_coverage = true;
  bool fuzzing = true;
  bool seeding = true;
  bool stand_ins = true;
  bool object_pool = true;
  bool early_stop = true;
};

// An algorithm that is chosen by name starts with seeding and stand-ins alone, which belong to the operators.
// Throws UsageError for an unknown name.
Techniques techniques_of(const Strategy& strategy);

}  // namespace joulegate::generator

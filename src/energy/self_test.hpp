// Checks that a machine's RAPL counters follow its load.
#pragma once

#include "energy/counter.hpp"

namespace joulegate::energy {

struct CounterTrial {
  std::string name;
  double idle_watts = 0;
  double loaded_watts = 0;  // with every CPU busy
};

// Takes three seconds. Throws CounterError.
std::vector<CounterTrial> try_counters(const Counters& counters);

// Why the figures cannot be those of a working meter, as a clause; empty if they can.
std::string implausibility(const std::vector<CounterTrial>& trials);

}  // namespace joulegate::energy

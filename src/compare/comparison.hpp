// Compares base and head in pairs, until the intervals clear the limits on either side.
#pragma once

#include <vector>

#include "compare/evidence.hpp"
#include "compare/workload.hpp"

namespace joulegate::compare {

struct Comparison {
  std::optional<Reckoning> reckoning;
  std::string fault;       // why there is none, as a clause
  bool is_broken = false;  // see PairSource
};

// A pair takes one run on each side from each source.
Comparison compare_in_pairs(RunContext& context, const std::vector<PairSource*>& sources,
                            const Limits& limits);

// The tests that do not pass on both sides after all move to `dropped`.
Comparison compare_in_pairs(RunContext& context, std::vector<Workload>& workloads, const Limits& limits);

}  // namespace joulegate::compare

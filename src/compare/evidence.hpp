// What the pairs so far say about a change, and whether more of them are needed.
#pragma once

#include <vector>

#include "compare/pair_source.hpp"

namespace joulegate::compare {

// In CPU-seconds: above what the JDK spends on its first regular expression, stream or formatter.
constexpr double jdk_set_up_time = 0.25;

// Pairs, each with the same parts.
using Evidence = std::vector<std::vector<PartCost>>;

struct Reckoning {
  EnergyChange change;  // of all the tests, unless a part fares worse
  std::vector<EnergyChange> parts;
  bool is_settled = false;
};

// Warm runs decide, as the JIT drowns the code's own cost in a first run. But work that is done only once
// shows in no warm run, so first runs can fail a change too, if they rose by `one_time_floor` joules or more.
//
// Each test class, module and budget is judged as well, with Benjamini-Hochberg across them.
Reckoning reckon(const Evidence& evidence, const Limits& limits, double one_time_floor);

// Whether a test class or command is among what `whole` sums up.
bool is_part_of(const EnergyScope& part, const EnergyScope& whole);

}  // namespace joulegate::compare

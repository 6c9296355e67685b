// What a test states of the calls that a mock got. A pattern is an Array of arguments, in which Object stands
// for anything but null, and Unknown for anything at all.
#pragma once

#include "generator/executor/observation.hpp"

namespace joulegate::generator {

struct CallGroup {
  Value pattern;
  int times = 0;
};

bool fits_pattern(const Value& call, const Value& pattern);

// One that all the calls fit. Nothing if there are none, or they have different numbers of arguments.
std::optional<Value> common_pattern(const std::vector<Value>& calls);

// Patterns that each fit exactly `times` of the calls: one for each kind of call if there are few, else one
// for all.
std::vector<CallGroup> group_calls(const std::vector<Value>& calls);

// `stated` has each pattern as often as it was expected, and none if no call was.
bool are_as_stated(const std::vector<Value>& calls, const std::vector<Value>& stated);

}  // namespace joulegate::generator

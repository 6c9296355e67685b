#include "generator/junit/call_patterns.hpp"

#include <algorithm>

namespace joulegate::generator {

bool fits_pattern(const Value& call, const Value& pattern) {
  if (call.kind != Value::Kind::Array || pattern.kind != Value::Kind::Array) return true;
  return std::ranges::equal(call.parts, pattern.parts, [](const Value& given, const Value& wanted) {
    if (wanted.kind == Value::Kind::Unknown || given.kind == Value::Kind::Unknown) return true;
    return wanted.is_definite() ? given == wanted : given.kind != Value::Kind::Null;
  });
}

std::optional<Value> common_pattern(const std::vector<Value>& calls) {
  if (calls.empty()) return std::nullopt;
  Value common = calls[0];
  for (const Value& call : calls) common = common_part(common, call);
  return common.kind == Value::Kind::Array ? std::optional(common) : std::nullopt;
}

std::vector<CallGroup> group_calls(const std::vector<Value>& calls) {
  constexpr std::size_t most_groups = 6;
  std::vector<CallGroup> groups;
  for (const Value& call : calls) {
    const auto group = std::ranges::find(groups, call, &CallGroup::pattern);
    ++(group != groups.end() ? *group : groups.emplace_back(CallGroup{call})).times;
  }
  const auto stands_apart = [&](const CallGroup& group) {
    const auto fits = [&](const Value& call) { return fits_pattern(call, group.pattern); };
    return group.pattern.kind == Value::Kind::Array && std::ranges::count_if(calls, fits) == group.times;
  };
  if (groups.size() <= most_groups && std::ranges::all_of(groups, stands_apart)) return groups;
  const std::optional<Value> common = common_pattern(calls);
  return common ? std::vector<CallGroup>{{*common, static_cast<int>(calls.size())}}
                : std::vector<CallGroup>{};
}

bool are_as_stated(const std::vector<Value>& calls, const std::vector<Value>& stated) {
  if (stated.empty()) return calls.empty();
  return std::ranges::all_of(stated, [&](const Value& pattern) {
    return std::ranges::count_if(calls, [&](const Value& call) { return fits_pattern(call, pattern); }) ==
           std::ranges::count(stated, pattern);
  });
}

}  // namespace joulegate::generator

// Splits a project's classes between machines that do not talk to each other.
#pragma once

#include "model/night.hpp"

namespace joulegate::nightly {

inline constexpr int most_shards = 256;

// From "2/4". Throws UsageError.
Shard parse_shard(const std::string& text);

struct Split {
  std::map<std::string, int> shard_of;  // from 1
  std::string digest;                   // the same only if the whole split is
};

// `costs` are by name. The dearest goes first, each to the shard that has least.
Split split_by_cost(const std::map<std::string, int>& costs, int count);

}  // namespace joulegate::nightly

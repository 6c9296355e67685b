#include "nightly/shards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::nightly {

Shard parse_shard(const std::string& text) {
  Shard shard{0, 0};
  const char* end = text.data() + text.size();
  const char* rest = std::from_chars(text.data(), end, shard.index).ptr;
  if (rest != end && *rest == '/') rest = std::from_chars(rest + 1, end, shard.count).ptr;
  if (rest != end || shard.index < 1 || shard.index > shard.count || shard.count > most_shards) {
    throw UsageError(fmt::format(
        R"(--shard "{}" names no shard. Write I/N, with I from 1 to N and N up to {}.)", text, most_shards));
  }
  return shard;
}

Split split_by_cost(const std::map<std::string, int>& costs, int count) {
  std::vector<std::pair<std::string, int>> pieces(costs.begin(), costs.end());
  std::ranges::stable_sort(pieces, std::greater{}, &std::pair<std::string, int>::second);
  std::vector<long> loads(count);
  Split split;
  std::uint64_t digest = stable_hash(std::to_string(count));
  for (const auto& [name, cost] : pieces) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += cost;
    split.shard_of[name] = 1 + static_cast<int>(lightest - loads.begin());
  }
  for (const auto& [name, shard] : split.shard_of)
    digest = stable_hash(fmt::format("{} {}\n", name, shard), digest);
  split.digest = fmt::format("{:016x}", digest);
  return split;
}

}  // namespace joulegate::nightly

// What a shard leaves in its report folder for `merge`.
#pragma once

#include "nightly/journal.hpp"

namespace joulegate::nightly {

inline constexpr const char* shard_file = "shard.json";

struct ShardResult {
  std::string project;  // its folder in the repository
  Night night;          // without a trend
  GenerationResult generation;
  Budget budget;  // of all shards
  MeterInfo meter;
  Expense building;
  Expense measuring;
  JournalPages journal;
};

void write_shard_result(const ShardResult& shard_result, const fs::path& folder);

// Throws JobError if there is none, or it would write anything but generated suites.
ShardResult read_shard_result(const fs::path& folder);

// Throws JobError unless they are all the shards of one run, each once.
ShardResult join_shard_results(std::vector<ShardResult> shard_results);

}  // namespace joulegate::nightly

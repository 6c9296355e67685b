// What a shard leaves in its report folder for `merge`.
#pragma once

#include "nightly/journal.hpp"

namespace joulegate::nightly {

inline constexpr const char* parcel_file = "shard.json";

struct Parcel {
  std::string project;  // its folder in the repository
  Night night;          // without a trend
  GenerationResult generation;
  Budget budget;  // of all shards
  MeterInfo meter;
  Expense building;
  Expense measuring;
  JournalPages journal;
};

void write_parcel(const Parcel& parcel, const fs::path& folder);

// Throws JobError if there is none, or it would write anything but generated suites.
Parcel read_parcel(const fs::path& folder);

// Throws JobError unless they are all the shards of one run, each once.
Parcel join_parcels(std::vector<Parcel> parcels);

}  // namespace joulegate::nightly

// Cuts a night into batches, so that memory stays flat and a killed job loses little. It knows no clock.
#pragma once

#include <cstddef>
#include <vector>

namespace joulegate::nightly {

// Amounts are in the budget's unit.
struct Wish {
  std::size_t group = 0;
  double least = 0;
  double weight = 1;
};

struct Batch {
  std::vector<std::size_t> wishes;  // all of one group
  double least = 0;                 // with the overhead
  double weight = 0;
};

struct BatchLimits {
  double budget = 0;
  double overhead = 0;  // of each batch
  double most_amount = 0;
  std::size_t most_wishes = 0;
};

// `wishes` come with the most pressing first, and so do the batches. What the budget cannot afford is in
// none.
std::vector<Batch> make_batches(const std::vector<Wish>& wishes, const BatchLimits& limits);

}  // namespace joulegate::nightly

#include "nightly/batches.hpp"

#include <map>

namespace joulegate::nightly {

std::vector<Batch> make_batches(const std::vector<Wish>& wishes, const BatchLimits& limits) {
  double all_weight = 0;
  for (const Wish& wish : wishes) all_weight += wish.weight;
  std::vector<Batch> batches;
  std::map<std::size_t, std::size_t> open;  // by group
  double left = limits.budget;
  for (std::size_t index = 0; index < wishes.size(); ++index) {
    const Wish& wish = wishes[index];
    const auto found = open.find(wish.group);
    const bool needs_batch = found == open.end() ||
                             batches[found->second].wishes.size() == limits.most_wishes ||
                             limits.budget * batches[found->second].weight / all_weight >= limits.most_amount;
    const double cost = wish.least + (needs_batch ? limits.overhead : 0);
    if (cost > left) continue;
    left -= cost;
    if (needs_batch) {
      open[wish.group] = batches.size();
      batches.emplace_back();
    }
    Batch& batch = batches[open[wish.group]];
    batch.wishes.push_back(index);
    batch.least += cost;
    batch.weight += wish.weight;
  }
  return batches;
}

}  // namespace joulegate::nightly

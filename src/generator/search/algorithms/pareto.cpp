#include "generator/search/algorithms/pareto.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace joulegate::generator {
namespace {

using Indexes = std::vector<std::size_t>;

bool dominates(const Objectives& a, const Objectives& b) {
  return std::ranges::equal(a, b, std::less_equal{}) && a != b;
}

void sort_by_crowding(Indexes& front, const std::vector<Objectives>& points) {
  std::vector<float> room(points.size());
  Indexes order = front;
  for (std::size_t axis = 0; !front.empty() && axis < points[front[0]].size(); ++axis) {
    const auto value = [&](std::size_t point) { return points[point][axis]; };
    const auto [least, most] = std::ranges::minmax(front, {}, value);
    const float range = value(most) - value(least);
    if (range == 0) continue;
    std::ranges::stable_sort(order, {}, value);
    room[order.front()] = room[order.back()] = std::numeric_limits<float>::infinity();
    for (std::size_t i = 1; i + 1 < order.size(); ++i)
      room[order[i]] += (value(order[i + 1]) - value(order[i - 1])) / range;
  }
  std::ranges::stable_sort(front, std::greater{}, [&](std::size_t point) { return room[point]; });
}

Indexes fill_by_fronts(Indexes chosen, Indexes rest, const std::vector<Objectives>& points,
                       std::size_t count) {
  // In this order nobody dominates an earlier one.
  if (chosen.size() < count)
    std::ranges::stable_sort(rest, [&](std::size_t a, std::size_t b) { return points[a] < points[b]; });
  while (chosen.size() < count && !rest.empty()) {
    Indexes front;
    Indexes behind;
    for (const std::size_t point : rest) {
      const auto beats_it = [&](std::size_t other) { return dominates(points[other], points[point]); };
      (std::ranges::any_of(front, beats_it) ? behind : front).push_back(point);
    }
    sort_by_crowding(front, points);
    chosen.insert(chosen.end(), front.begin(), front.end());
    rest = std::move(behind);
  }
  chosen.resize(std::min(chosen.size(), count));
  return chosen;
}

Indexes all_of(const std::vector<Objectives>& points) {
  Indexes all(points.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace

Indexes best_by_fronts(const std::vector<Objectives>& points, std::size_t count) {
  return fill_by_fronts({}, all_of(points), points, count);
}

Indexes best_by_preference(const std::vector<Objectives>& points, const std::vector<int>& lengths,
                           std::size_t count) {
  Indexes rest = all_of(points);
  Indexes preferred;
  for (std::size_t axis = 0; !points.empty() && axis < points[0].size(); ++axis) {
    const std::size_t best = std::ranges::min(
        rest, {}, [&](std::size_t point) { return std::pair(points[point][axis], lengths[point]); });
    if (std::ranges::count(preferred, best) == 0) preferred.push_back(best);
  }
  std::erase_if(rest, [&](std::size_t point) { return std::ranges::count(preferred, point) > 0; });
  if (preferred.size() > count) sort_by_crowding(preferred, points);
  return fill_by_fronts(std::move(preferred), std::move(rest), points, count);
}

}  // namespace joulegate::generator

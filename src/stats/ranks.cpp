#include "stats/ranks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace joulegate::stats {
namespace {

constexpr std::size_t most_for_exact = 60;

// Doubled, so that the mean rank of a tie is whole.
std::vector<long> doubled_ranks(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  std::vector<long> ranks;
  ranks.reserve(values.size());
  for (const double value : values) {
    const auto [first, last] = std::ranges::equal_range(sorted, value);
    ranks.push_back((first - sorted.begin()) + (last - sorted.begin()) + 1);
  }
  return ranks;
}

// The share of all draws of `size` ranks whose sum is at least `distance` from `mean`.
double exact_tails(const std::vector<long>& ranks, std::size_t size, long mean, long distance) {
  const long total = std::accumulate(ranks.begin(), ranks.end(), 0L);
  std::vector ways(size + 1, std::vector<double>(total + 1));
  ways[0][0] = 1;
  for (const long rank : ranks) {
    for (std::size_t drawn = size; drawn > 0; --drawn) {
      for (long sum = rank; sum <= total; ++sum) ways[drawn][sum] += ways[drawn - 1][sum - rank];
    }
  }
  double all = 0;
  double far = 0;
  for (long sum = 0; sum <= total; ++sum) {
    all += ways[size][sum];
    if (std::abs(sum - mean) >= distance) far += ways[size][sum];
  }
  return far / all;
}

}  // namespace

double rank_sum_p_value(std::span<const double> one, std::span<const double> other) {
  std::vector<double> values(one.begin(), one.end());
  values.insert(values.end(), other.begin(), other.end());
  const std::vector<long> ranks = doubled_ranks(values);
  const long middle = std::ssize(values) + 1;
  const long mean = middle * std::ssize(one);
  const long distance = std::abs(std::accumulate(ranks.begin(), ranks.begin() + std::ssize(one), 0L) - mean);
  if (distance == 0) return 1;
  if (values.size() <= most_for_exact) return exact_tails(ranks, one.size(), mean, distance);

  double squares = 0;
  for (const long rank : ranks) squares += std::pow(rank - middle, 2);
  const double variance = squares * static_cast<double>(one.size() * other.size()) /
                          static_cast<double>(values.size() * (values.size() - 1));
  return std::erfc(static_cast<double>(distance - 1) / std::sqrt(2 * variance));
}

double a12(std::span<const double> one, std::span<const double> other) {
  double wins = 0;
  for (const double a : one) {
    for (const double b : other) wins += a > b ? 1 : a == b ? 0.5 : 0;
  }
  return wins / static_cast<double>(one.size() * other.size());
}

}  // namespace joulegate::stats

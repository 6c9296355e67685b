#include "model/call.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "support/vectors.hpp"

namespace joulegate {

void CostlyCalls::add(CostlyCalls more) {
  for (CostlyCall& call : more.suspects) {
    if (call.cheaper >= 0) call.cheaper += static_cast<int>(suspects.size());
  }
  append(suspects, more.suspects);
  append(round_trips, more.round_trips);
  append(steep, more.steep);
  if (more.ordinary.count > 0 && (ordinary.count == 0 || more.ordinary.ratio > ordinary.ratio))
    ordinary = more.ordinary;
}

std::string growth_word(const CostlyCall& call, double CostPoint::* side) {
  // The degree is fitted to the last three sizes. It means nothing if the work falls among them, as that of a
  // search in the order of identity hashes can.
  const auto last = std::span(call.curve).last(std::min<std::size_t>(call.curve.size(), 3));
  const auto falls = [&](const CostPoint& one, const CostPoint& next) { return next.*side < one.*side / 2; };
  if (std::ranges::adjacent_find(last, falls) != last.end()) return "uneven";
  const double degree = side == &CostPoint::base ? call.base_degree : call.head_degree;
  return degree < 0.3    ? "constant"
         : degree < 0.75 ? "less than linear"
         : degree < 1.3  ? "linear"
         : degree < 1.65 ? "more than linear"
         : degree < 2.5  ? "quadratic"
         : degree < 3.5  ? "cubic"
         : degree < 4.5  ? "of the fourth power"
                         : "exponential";
}

std::string growth_text(const CostlyCall& call) {
  if (call.grown.empty() || call.curve.size() < 2) return "";
  const std::string base = growth_word(call, &CostPoint::base);
  const std::string head = growth_word(call, &CostPoint::head);
  return base == head ? base + " on both sides" : base + " on base, " + head + " on head";
}

void sort_steepest_first(std::vector<CostlyCall>& calls) {
  const auto work = [](const CostlyCall& call) {
    const auto point = std::ranges::find(call.curve, call.size, &CostPoint::size);
    return point == call.curve.end() ? 0 : point->head / call.size / call.size;
  };
  std::ranges::stable_sort(calls, std::greater{}, [&](const CostlyCall& call) {
    return std::pair(std::lround(std::min(call.head_degree, 5.0)), work(call));
  });
}

}  // namespace joulegate

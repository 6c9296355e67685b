#include "compare/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "compare/sampler.hpp"
#include "model/words.hpp"

namespace joulegate::compare {
namespace {

constexpr int most_restarts = 4;

std::optional<std::vector<PartCost>> take_pair(const std::vector<PairSource*>& sources, bool head_first,
                                               std::string& fault) {
  std::vector<PartCost> all;
  for (PairSource* source : sources) {
    const auto parts = source->take_pair(head_first);
    fault = source->fault();
    if (!parts) return std::nullopt;
    all.insert(all.end(), parts->begin(), parts->end());
  }
  if (!all.empty()) return all;
  fault = "none of the tests that reach the change passes, as the base has it, on both sides";
  return std::nullopt;
}

// Before the first planned look, an increase must show in two pairs, unless a pair is very dear.
bool is_settled_early(const Reckoning& found, const std::vector<PairSource*>& sources, std::size_t pairs) {
  return found.is_settled && std::ranges::all_of(sources, &PairSource::is_known_by_counts) &&
         (found.change.outcome == Outcome::Within || pairs > 1 ||
          std::ranges::any_of(sources, &PairSource::is_dear));
}

Comparison take_pairs(RunContext& context, const std::vector<PairSource*>& sources, const Limits& limits) {
  const double one_time_floor = jdk_set_up_time * context.meter.joules_per_cpu_second();
  const auto spent = [&] { return context.allowance ? context.allowance->spent() : 0; };
  const double spent_before = spent();
  Evidence evidence;
  for (std::size_t count = 1; count <= stats::looks.back(); ++count) {
    context.tell(fmt::format("comparing base and head: pair {}", count));
    std::string fault;
    // Taking turns at going first cancels a drift in the machine's speed.
    auto pair = take_pair(sources, /*head_first=*/count % 2 == 0, fault);
    // This look takes the place of the next planned one, which keeps the error rate.
    if (!pair && context.is_out_of_time() && count > 1) break;
    if (!pair) return {.fault = fault};
    evidence.push_back(std::move(*pair));
    const Reckoning found = reckon(evidence, limits, one_time_floor);
    if (count < stats::looks.front() ? is_settled_early(found, sources, count)
                                     : std::ranges::count(stats::looks, count) > 0 && found.is_settled)
      break;
    if (context.allowance &&
        !context.allowance->can_pay((spent() - spent_before) / static_cast<double>(count))) {
      context.warn(
          fmt::format("Timing stopped after {}: {}.", count_text(count, "pair"), context.why_out_of_time()));
      break;
    }
  }
  return {reckon(evidence, limits, one_time_floor)};
}

}  // namespace

Comparison compare_in_pairs(RunContext& context, const std::vector<PairSource*>& sources,
                            const Limits& limits) {
  // Pairs of different workloads must not be mixed, so a test that drops out starts the sampling anew.
  for (int restart = 0; restart < most_restarts; ++restart) {
    for (PairSource* source : sources) {
      if (!source->calibrate()) return {.fault = source->fault()};
    }
    Comparison comparison = take_pairs(context, sources, limits);
    if (comparison.reckoning || !comparison.fault.empty()) return comparison;
  }
  return {.fault = "the tests keep failing at random"};
}

Comparison compare_in_pairs(RunContext& context, std::vector<Workload>& workloads, const Limits& limits) {
  std::deque<Sampler> samplers;
  std::vector<PairSource*> sources;
  sources.reserve(workloads.size());
  for (Workload& workload : workloads) sources.push_back(&samplers.emplace_back(context, workload));
  Comparison comparison = compare_in_pairs(context, sources, limits);
  comparison.is_broken = !comparison.reckoning && std::ranges::any_of(sources, &PairSource::is_broken);
  return comparison;
}

}  // namespace joulegate::compare

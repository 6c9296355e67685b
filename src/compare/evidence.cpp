#include "compare/evidence.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "config/scopes.hpp"
#include "stats/false_discovery.hpp"

namespace joulegate::compare {
namespace {

using Kind = EnergyScope::Kind;

enum class Runs { First, Warm };

// The sum of some parts, pair by pair.
struct Series {
  EnergyChange change;  // without figures
  std::vector<stats::Pair> pairs;
};

class Reckoner {
 public:
  Reckoner(const Evidence& evidence, const Limits& limits, double one_time_floor)
      : evidence_(evidence), limits_(limits), one_time_floor_(one_time_floor) {}

  Reckoning run() const {
    std::optional<Reckoning> whole = all_tests();
    std::vector<EnergyChange> parts = judge_together(part_series());
    std::ranges::stable_sort(parts, std::greater{}, [&](const EnergyChange& part) {
      return std::tuple(part.outcome == Outcome::Over, seems_over(part),
                        part.ratio * part.base_joules - part.base_joules);
    });
    // A part whose estimate is within its limit asks for no more pairs, however wide its interval.
    const bool part_decides =
        !parts.empty() && (!whole || parts[0].outcome == Outcome::Over ||
                           (seems_over(parts[0]) && whole->change.outcome == Outcome::Within));
    if (part_decides && (!whole || whole->change.outcome != Outcome::Over))
      whole = {parts[0], {}, parts[0].outcome != Outcome::Inconclusive};
    whole->parts = std::move(parts);
    return *whole;
  }

 private:
  bool seems_over(const EnergyChange& change) const { return change.ratio > allowed_ratio(change, limits_); }

  // A workload that is not repeated counts with its first run among the warm ones. The limit is the mean of
  // the parts' limits, by their joules.
  std::optional<Series> sum(const EnergyScope& scope, Runs runs) const {
    Series series{{.first_run = true, .scope = scope}, std::vector<stats::Pair>(evidence_.size())};
    std::set<std::string> classes;
    double allowed = 0;
    double joules = 0;
    for (std::size_t index = 0; index < evidence_[0].size(); ++index) {
      const PartCost& part = evidence_[0][index];
      const bool is_warm = runs == Runs::Warm && part.warm_run;
      const bool is_left_out = runs == Runs::Warm && !is_warm && part.is_beside_warm_runs;
      if (is_left_out || !is_part_of(part.scope, scope)) continue;
      const double limit = config::max_increase_for(part.scope, limits_);
      for (std::size_t pair = 0; pair < evidence_.size(); ++pair) {
        const stats::Pair cost =
            is_warm ? *evidence_[pair][index].warm_run : evidence_[pair][index].first_run;
        series.pairs[pair] = {series.pairs[pair].base + cost.base, series.pairs[pair].head + cost.head};
        allowed += cost.base * limit;
        joules += cost.base;
      }
      series.change.tests += is_warm ? part.warm_tests : part.tests;
      series.change.first_run &= !is_warm;
      classes.insert(part.scope.classes.begin(), part.scope.classes.end());
    }
    if (joules == 0) return std::nullopt;
    series.change.scope.classes.assign(classes.begin(), classes.end());
    series.change.max_increase = allowed / joules;
    return series;
  }

  EnergyChange judged(const Series& series, double error_rate = stats::error_rate_per_look) const {
    const stats::RatioInterval interval = stats::paired_ratio(series.pairs, error_rate);
    EnergyChange change = series.change;
    change.ratio = interval.ratio;
    change.low = interval.low;
    change.high = interval.high;
    change.pairs = static_cast<int>(series.pairs.size());
    change.base_joules = interval.base;
    change.outcome = judge(change, limits_);
    return change;
  }

  std::optional<Reckoning> all_tests() const {
    const bool is_command = evidence_[0][0].scope.kind == Kind::Command;
    const EnergyScope scope = is_command ? evidence_[0][0].scope : EnergyScope{};
    const std::optional<Series> warm_runs = sum(scope, Runs::Warm);
    if (!warm_runs) return std::nullopt;
    const EnergyChange warm = judged(*warm_runs);
    if (warm.first_run || warm.outcome == Outcome::Over)
      return {{warm, {}, warm.outcome != Outcome::Inconclusive}};

    Series first_runs = *sum(scope, Runs::First);
    first_runs.change.least_floor = one_time_floor_;
    const EnergyChange first = judged(first_runs);
    if (first.outcome == Outcome::Over) return {{first, {}, true}};
    if (warm.outcome == Outcome::Inconclusive) return {{warm, {}, false}};
    return {{seems_over(first) ? first : warm, {}, !seems_over(first)}};
  }

  std::vector<Series> part_series() const {
    std::vector<Series> all;
    std::set<std::string> modules;
    for (const PartCost& part : evidence_[0]) {
      if (part.scope.kind == Kind::TestClass) modules.insert(part.scope.module);
      if (part.scope.kind == Kind::Command || (!part.warm_run && part.shares_a_start)) continue;
      all.push_back(*sum(part.scope, part.warm_run ? Runs::Warm : Runs::First));
    }
    std::vector<EnergyScope> groups;
    for (const std::string& module : modules) {
      if (modules.size() > 1) groups.push_back({Kind::Module, module, module});
    }
    for (const ScopedBudget& budget : limits_.budgets) {
      if (budget.max_increase) groups.push_back({Kind::Budget, budget.scope});
    }
    for (const EnergyScope& group : groups) {
      if (std::optional<Series> series = sum(group, Runs::Warm)) all.push_back(std::move(*series));
    }
    // The JDK's own set-up goes to whichever class needs it first.
    for (Series& series : all) series.change.least_floor = series.change.first_run ? one_time_floor_ : 0;
    return all;
  }

  // The intervals are those of Benjamini and Yekutieli, so one clears its limit just if the part is a
  // discovery.
  std::vector<EnergyChange> judge_together(const std::vector<Series>& all) const {
    std::vector<double> p_values(all.size());
    std::ranges::transform(all, p_values.begin(), [&](const Series& series) {
      return stats::p_of_exceeding(series.pairs, allowed_ratio(judged(series), limits_));
    });
    const auto discoveries = std::ranges::count_if(
        stats::benjamini_hochberg(p_values), [](double p) { return p <= stats::error_rate_per_look / 2; });
    const double share = std::max(static_cast<double>(discoveries), 1.0) / static_cast<double>(all.size());
    std::vector<EnergyChange> changes(all.size());
    std::ranges::transform(all, changes.begin(), [&](const Series& series) {
      return judged(series, stats::error_rate_per_look * share);
    });
    return changes;
  }

  const Evidence& evidence_;
  const Limits& limits_;
  double one_time_floor_;
};

}  // namespace

Reckoning reckon(const Evidence& evidence, const Limits& limits, double one_time_floor) {
  return Reckoner(evidence, limits, one_time_floor).run();
}

bool is_part_of(const EnergyScope& part, const EnergyScope& whole) {
  if (part.kind != Kind::TestClass || whole.kind >= Kind::TestClass)
    return part.kind == whole.kind && part.name == whole.name && part.module == whole.module &&
           part.classes == whole.classes;
  if (whole.kind != Kind::Budget) return whole.kind == Kind::AllTests || part.module == whole.module;
  return std::ranges::any_of(part.classes,
                             [&](const std::string& name) { return config::names_class(whole.name, name); });
}

}  // namespace joulegate::compare

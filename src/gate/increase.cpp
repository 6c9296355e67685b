#include "gate/increase.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "model/words.hpp"

namespace joulegate::gate {
namespace {

using Kind = EnergyScope::Kind;

constexpr std::size_t most_reasons = 3;
constexpr double room_for_noise = 1.25;  // so that the next run of the accepted change is not inconclusive

std::string increase(double ratio) { return fmt::format("{:+.0f}%", (ratio - 1) * 100); }

std::string finding(const EnergyChange& change, const MeterInfo& meter) {
  return fmt::format("The {} energy of {} changed by {} (95% interval {}, {})", by_meter(meter),
                     subject_text(change), increase(change.ratio), interval_text(change, increase),
                     count_text(change.pairs, "pair"));
}

std::string limit_text(const EnergyChange& change, const Limits& limits) {
  // An interval that has cleared the percentage can still span the floor.
  if (const auto floor = deciding_floor(change, limits, change.low))
    return fmt::format("floor of {:.3g} J", *floor);
  return fmt::format("{} of {:.8g}%", change.scope.kind == Kind::Call ? "max_call_increase" : "max_increase",
                     change.max_increase.value_or(limits.max_increase) * 100);
}

// The changed class that gained most, of those that the tests run.
std::string scope_to_accept(const EnergyScope& scope, const std::vector<MethodCost>& methods) {
  for (const MethodCost& method : methods) {
    for (const std::string& name : scope.classes) {
      if (method.name.starts_with(name + ".") || method.name.starts_with(name + "$")) return name;
    }
  }
  return scope.classes.empty() ? scope.module : scope.classes.front();
}

Acceptance acceptance_of(const std::string& scope, double ratio) {
  return {scope, std::ceil((ratio - 1) * 10) / 10};
}

// A sum is allowed what its test classes are, so those are the ones to accept.
std::vector<Acceptance> acceptances(const Measurement& measurement, const Limits& limits) {
  const EnergyChange& whole = *measurement.change;
  std::map<std::string, double> ratios;  // by scope
  const auto accept = [&](const EnergyScope& scope, double ratio) {
    double& highest = ratios[scope_to_accept(scope, measurement.methods)];
    highest = std::max(highest, ratio);
  };
  for (const EnergyChange& part : measurement.parts) {
    if (part.scope.kind < Kind::TestClass) continue;
    if (whole.first_run && whole.scope.kind == Kind::AllTests) accept(part.scope, whole.ratio);
    if (part.ratio > 1 + part.max_increase.value_or(limits.max_increase)) accept(part.scope, part.ratio);
  }
  if (ratios.empty() || whole.scope.kind == Kind::Call) accept(whole.scope, whole.ratio);
  for (const CostlyCall& call : measurement.calls) {
    if (call.change && call.change->outcome != Outcome::Within)
      accept(call.change->scope, call.change->ratio);
  }
  std::vector<Acceptance> entries;
  for (const auto& [scope, ratio] : ratios) {
    if (!scope.empty()) entries.push_back(acceptance_of(scope, ratio * room_for_noise));
  }
  return entries;
}

}  // namespace

void check_statements(const std::vector<RepeatedStatement>& statements, Verdict& verdict) {
  std::map<std::string, double> ratios;  // by scope
  std::set<std::string> told;
  for (const RepeatedStatement& each : statements) {
    if (each.is_accepted) continue;
    if (told.insert(each.method).second && told.size() <= most_reasons) {
      verdict.reasons.push_back(fmt::format(
          "{} now runs an SQL statement once for each item: {} times in one call by {}, which "
          "had {} on the base, and has {} now.",
          each.method.empty() ? "The change" : without_package(each.method), each.times,
          without_package(each.test), count_text(each.base_statements, "statement"), each.head_statements));
    }
    double& highest = ratios[scope_to_accept(each.scope, {{each.method}})];
    // The timed increase can be larger than the counted one.
    highest = std::max(highest, 2 * std::max(each.work_ratio, 1.0));
  }
  for (const auto& [scope, ratio] : ratios) verdict.acceptances.push_back(acceptance_of(scope, ratio));
}

void check_round_trips(const std::vector<CostlyCall>& calls, const Limits& limits, Verdict& verdict) {
  for (const CostlyCall& call : calls) {
    if (!call.excuse.empty()) continue;
    verdict.reasons.push_back(
        fmt::format("{} now calls {} once for each item: {} times in one generated call of size {}.",
                    without_package(call.method), without_package(call.repeated), call.times, call.size));
    const std::string scope =
        scope_to_accept({.module = call.module, .classes = call.classes}, {{call.method}});
    if (std::ranges::count(verdict.acceptances, scope, &Acceptance::scope) == 0)
      verdict.acceptances.push_back({scope, limits.max_call_increase});
  }
}

void check_increase(const Measurement& measurement, const Limits& limits, Verdict& verdict) {
  if (!measurement.change || measurement.change->is_counted()) return;
  const EnergyChange& change = *measurement.change;
  const Outcome outcome = judge(change, limits);
  if (outcome == Outcome::Inconclusive) {
    verdict.warnings.push_back(fmt::format("{}, which is inconclusive against the {}{}.",
                                           finding(change, measurement.meter), limit_text(change, limits),
                                           change.can_fail ? "" : ", as the tests changed too"));
  }
  if (outcome != Outcome::Over) return;

  std::vector<EnergyChange> over{change};
  for (const EnergyChange& part : measurement.parts) {
    const bool is_told = change.scope.kind == Kind::AllTests || part.scope.name == change.scope.name;
    if (!is_told && judge(part, limits) == Outcome::Over && over.size() < most_reasons) over.push_back(part);
  }
  for (const EnergyChange& each : over)
    verdict.reasons.push_back(
        fmt::format("{}, which is over the {}.", finding(each, measurement.meter), limit_text(each, limits)));
  if (const std::string growth = measurement.calls.empty() ? "" : growth_text(measurement.calls.front());
      change.scope.kind == Kind::Call && !growth.empty())
    verdict.reasons[verdict.reasons.size() - over.size()] += fmt::format(" Its work is {}.", growth);
  verdict.acceptances = acceptances(measurement, limits);
}

}  // namespace joulegate::gate

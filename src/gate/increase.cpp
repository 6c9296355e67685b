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

std::string finding(const EnergyChange& change, const MeterInfo& meter) {
  return fmt::format("The {} energy of {} {} (95% interval {}, {})", by_meter(meter), subject_text(change),
                     changed_text(change.ratio), interval_text(change), count_text(change.pairs, "pair"));
}

std::string as_code(const std::string& name) { return "`" + name + "`"; }

// A changed method is the likelier cause, even where one that it calls gains more.
std::string culprit_among(const std::vector<MethodCost>& methods) {
  constexpr double least_share = 0.1;
  if (methods.empty() || methods[0].delta_joules() <= 0) return "This change";
  const auto changed = std::ranges::find_if(methods, [&](const MethodCost& method) {
    return method.head_work && method.delta_joules() >= least_share * methods[0].delta_joules();
  });
  return as_code(without_package((changed == methods.end() ? methods[0] : *changed).name));
}

// By its name, if they are all of one class.
std::string tests_text(const EnergyChange& change, const std::vector<EnergyChange>& parts) {
  const auto whole = std::ranges::find_if(parts, [&](const EnergyChange& part) {
    return change.scope.kind == Kind::AllTests && part.scope.kind == Kind::TestClass &&
           part.tests == change.tests;
  });
  const EnergyScope& scope = whole == parts.end() ? change.scope : whole->scope;
  return scope.kind == Kind::TestClass ? as_code(simple_name(scope.name)) : subject_text(change);
}

// To be read at a glance: "`Cart.indexOf` makes `CartTest` 42 times as costly".
std::string accusation(const EnergyChange& change, const Measurement& measurement,
                       const std::string& culprit) {
  const std::string dearer = is_told_in_times(change.ratio)
                                 ? ratio_text(change.ratio) + " as costly"
                                 : fmt::format("{:.0f}% more costly", 100 * (change.ratio - 1));
  const auto call = std::ranges::find_if(measurement.calls, [&](const CostlyCall& each) {
    return change.scope.kind == Kind::Call && each.change && each.change->scope.name == change.scope.name;
  });
  if (call == measurement.calls.end()) {
    return fmt::format("{} makes {} {}", culprit, tests_text(change, measurement.parts), dearer);
  }
  const std::string called = as_code(without_package(call->called));
  const std::string cause = culprit.starts_with('`') ? culprit : as_code(without_package(call->method));
  const std::string growth = growth_text(*call);
  return (cause == called ? fmt::format("{} is {}", called, dearer)
                          : fmt::format("{} makes {} {}", cause, called, dearer)) +
         (call->grown.empty() ? "" : fmt::format(" on an input of size {}", call->size)) +
         (growth.empty() ? "" : ": " + growth);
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
      verdict.reasons.push_back(
          fmt::format("{} now runs an SQL statement once for each item: {} times in one call by {}, which "
                      "had {} on the base, and has {} now.",
                      each.method.empty() ? "The change" : as_code(without_package(each.method)), each.times,
                      as_code(without_package(each.test)), count_text(each.base_statements, "statement"),
                      each.head_statements));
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
                    as_code(without_package(call.method)), as_code(without_package(call.repeated)),
                    call.times, call.size));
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
  // Only the worst part was profiled.
  for (const EnergyChange& each : over) {
    const std::string culprit = &each == over.data() ? culprit_among(measurement.methods) : "This change";
    verdict.reasons.push_back(fmt::format("{}. That is over the {}.", accusation(each, measurement, culprit),
                                          limit_text(each, limits)));
  }
  verdict.acceptances = acceptances(measurement, limits);
}

}  // namespace joulegate::gate

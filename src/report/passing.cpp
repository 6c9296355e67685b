#include "report/passing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/words.hpp"
#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

double limit_of(const EnergyChange& change, const Limits& limits) {
  return change.max_increase.value_or(limits.max_increase);
}

bool exceeds_percentage(const EnergyChange& change, const Limits& limits) {
  return change.ratio > 1 + limit_of(change, limits);
}

// For a figure over the limit in percent that does not fail the gate.
std::string why_it_passes(const EnergyChange& change, const Limits& limits) {
  const std::optional<double> floor = deciding_floor(change, limits, change.ratio);
  if (!floor) return "which is inconclusive";
  return fmt::format("but only by {}, and less than {} never fails",
                     joules_text(change.base_joules * (change.ratio - 1)), joules_text(*floor));
}

std::string what_is_missing(const Report& report) {
  std::vector<std::string> lost = report.measurement->lost_tests;
  std::string text =
      lost.empty() ? "" : fmt::format(" That is without {}, which could not be compared.", some_of(lost));
  if (const std::vector<std::string>& limits = report.verdict.unchecked_limits; !limits.empty())
    text += fmt::format(" {} could not be checked.", join(limits, " and "));
  return text;
}

Passing describe_comparison(const Report& report) {
  if (!report.measurement) return {"passed", report.notes.empty() ? "" : report.notes.back(), true};
  const Measurement& measurement = *report.measurement;
  const Limits& limits = report.limits;
  if (!measurement.is_judged()) return {"not judged", measurement.not_compared};
  const std::string missing = what_is_missing(report);
  const char* headline = missing.empty() ? "passed" : "judged in part";
  if (!measurement.change)
    return {headline, "No class, resource or dependency differs from the base." + missing, missing.empty()};

  const EnergyChange& change = *measurement.change;
  if (change.is_counted()) {
    const bool is_within = change.outcome == Outcome::Within;
    if (change.scope.kind == EnergyScope::Kind::Call && is_within) {
      return {headline,
              fmt::format("The counted work of {} of {} {}, and no call fails the gate.{}",
                          count_text(change.tests, "generated call"), change.scope.name,
                          changed_text(change.ratio), missing),
              missing.empty()};
    }
    return {
        is_within ? headline : "inconclusive",
        fmt::format("The counted work of {} {}, {}.{}", subject_text(change), changed_text(change.ratio),
                    is_within ? "which is too little to fail the gate" : "and could not be timed", missing),
        is_within && missing.empty()};
  }
  std::string reason =
      fmt::format("The {} energy {}", by_meter(measurement.meter), changed_text(change.ratio));
  const std::string limit = fmt::format("the limit of +{:.8g}%", limit_of(change, limits) * 100);
  if (change.outcome != Outcome::Within)
    return {"inconclusive", fmt::format("{}, which is inconclusive against {}.{}", reason, limit, missing)};
  const auto part = std::ranges::find_if(
      measurement.parts, [&](const EnergyChange& each) { return exceeds_percentage(each, limits); });
  if (exceeds_percentage(change, limits)) {
    reason += ", " + why_it_passes(change, limits);
  } else if (part != measurement.parts.end()) {
    reason += fmt::format(". That of {} {}, {}", subject_text(*part), changed_text(part->ratio),
                          why_it_passes(*part, limits));
  } else if (missing.empty()) {
    reason += ", which is within " + limit;
  }
  return {headline, reason + "." + missing, missing.empty()};
}

}  // namespace

Passing describe_passing(const Report& report) {
  Passing passing = describe_comparison(report);
  if (!report.measurement) return passing;
  const std::vector<CostlyCall>& calls = report.measurement->calls;
  const auto excused =
      std::ranges::find_if(calls, [](const CostlyCall& call) { return call.change && !call.excuse.empty(); });
  if (excused != calls.end()) {
    passing.reason += fmt::format(" The energy of {} {}, but {}.", subject_text(*excused->change),
                                  changed_text(excused->change->ratio), excused->excuse);
  }
  return passing;
}

}  // namespace joulegate::report

#include "report/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace joulegate::report {
namespace {

std::string three_digits(double number) {
  const double size = std::abs(number);
  return fmt::format("{:.{}f}", number, size >= 99.95 || size == 0 ? 0 : size >= 9.995 ? 1 : 2);
}

}  // namespace

std::string name_of(Result result) {
  switch (result) {
    case Result::Pass: return "pass";
    case Result::Fail: return "fail";
    case Result::Error: return "error";
  }
  return "";
}

std::string name_of(ClassStatus status) {
  switch (status) {
    case ClassStatus::Generated: return "generated";
    case ClassStatus::Refreshed: return "refreshed";
    case ClassStatus::Unchanged: return "unchanged";
    case ClassStatus::Skipped: return "skipped";
    case ClassStatus::Failed: return "failed";
  }
  return "";
}

std::string name_of(ChangeKind kind) {
  switch (kind) {
    case ChangeKind::Added: return "added";
    case ChangeKind::Changed: return "changed";
    case ChangeKind::Renamed: return "renamed";
    case ChangeKind::Deleted: return "deleted";
  }
  return "";
}

std::string name_of(Outcome outcome) {
  switch (outcome) {
    case Outcome::Within: return "within";
    case Outcome::Over: return "over";
    case Outcome::Inconclusive: return "inconclusive";
  }
  return "";
}

std::string relation_text(Outcome outcome) {
  return name_of(outcome) + (outcome == Outcome::Inconclusive ? " against" : "");
}

std::string points_text(double difference) {
  return fmt::format("{}{:.1f} points", difference > 0 ? "+" : "", difference * 100);
}

std::string name_of(Budget::Unit unit) {
  switch (unit) {
    case Budget::Unit::Joules: return "joules";
    case Budget::Unit::CpuSeconds: return "cpu_seconds";
    case Budget::Unit::Evaluations: return "evaluations";
  }
  return "";
}

std::string budget_text(Budget budget) {
  switch (budget.unit) {
    case Budget::Unit::Joules: return joules_text(budget.amount);
    case Budget::Unit::CpuSeconds: return three_digits(budget.amount) + " CPU-seconds";
    case Budget::Unit::Evaluations: return fmt::format("{:.0f} evals", budget.amount);
  }
  return "";
}

std::string percent_text(double fraction) {
  if (fraction == 0 || fraction == 1) return fmt::format("{:.0f}%", fraction * 100);
  return fmt::format("{:.1f}%", std::clamp(fraction * 100, 0.1, 99.9));
}

std::string coverage_text(CoverageCount count) {
  return count.total == 0 ? "" : fmt::format("{} of {}", percent_text(*count.ratio()), count.total);
}

std::string name_of(JoulesSource source) {
  switch (source) {
    case JoulesSource::Metered: return "metered";
    case JoulesSource::Stored: return "stored";
    case JoulesSource::Scaled: return "scaled";
  }
  return "";
}

std::string name_of(EnergyScope::Kind kind) {
  switch (kind) {
    case EnergyScope::Kind::AllTests: return "all_tests";
    case EnergyScope::Kind::Module: return "module";
    case EnergyScope::Kind::Budget: return "budget";
    case EnergyScope::Kind::TestClass: return "test_class";
    case EnergyScope::Kind::Call: return "call";
    case EnergyScope::Kind::Command: return "command";
  }
  return "";
}

std::string amount_text(double amount, std::string_view unit) {
  constexpr std::array<std::string_view, 7> prefixes = {"µ", "m", "", "k", "M", "G", "T"};
  std::size_t prefix = 2;
  for (; amount != 0 && std::abs(amount) < 0.9995 && prefix > 0; --prefix) amount *= 1000;
  for (; std::abs(amount) >= 999.5 && prefix + 1 < prefixes.size(); ++prefix) amount /= 1000;
  return fmt::format("{} {}{}", three_digits(amount), prefixes[prefix], unit);
}

std::string watt_hours_text(double joules) { return amount_text(watt_hours(joules), "Wh"); }

std::string carbon_text(double joules, double grid_intensity) {
  return amount_text(grams_co2e(joules, grid_intensity), "g");
}

std::string joules_text(double joules) { return amount_text(joules, "J"); }

}  // namespace joulegate::report

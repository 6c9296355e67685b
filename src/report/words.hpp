// How the report spells kinds and amounts.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/words.hpp"
#include "report/report.hpp"

namespace joulegate::report {

// These are the values of report.json.
// Empty for a number that is no enumerator, so that a reader can go through them all.
std::string name_of(Result result);
std::string name_of(ClassStatus status);
std::string name_of(ChangeKind kind);
std::string name_of(Outcome outcome);
std::string name_of(JoulesSource source);
std::string name_of(Budget::Unit unit);
std::string name_of(EnergyScope::Kind kind);

// "within", "over" or "inconclusive against".
std::string relation_text(Outcome outcome);

// Three significant digits: "14.1 J", "250 mJ", "1.50 kJ".
std::string amount_text(double amount, std::string_view unit);
std::string joules_text(double joules);
std::string budget_text(Budget budget);
// "71.4%" for 0.714. Only all is "100%", and only nothing is "0%".
std::string percent_text(double fraction);
// "71.4% of 280".
std::string coverage_text(CoverageCount count);

// "+1.5 points" for 0.015.
std::string points_text(double difference);

std::string watt_hours_text(double joules);
std::string carbon_text(double joules, double grid_intensity);

inline double watt_hours(double joules) { return joules / 3600; }
inline double grams_co2e(double joules, double grid_intensity) {
  return watt_hours(joules) / 1000 * grid_intensity;
}

}  // namespace joulegate::report

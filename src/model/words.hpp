// The words that the gate's sentences, the report and stored files share.
#pragma once

#include <string>
#include <string_view>

#include "model/budget.hpp"
#include "model/energy_change.hpp"
#include "model/meter.hpp"

namespace joulegate {

// "1 test", "2 tests".
std::string count_text(std::size_t count, std::string_view noun);
// "J", "s" or "evals", as a budget is written.
std::string_view suffix_of(Budget::Unit unit);
// "rapl" or "estimate", as in report.json, the history and runs.csv.
std::string name_of(MeterKind kind);
// "measured" or "estimated".
std::string by_meter(const MeterInfo& meter);
// What was compared: "3 unchanged tests of a.b.FooTest".
std::string subject_text(const EnergyChange& change);
// "+70% to +110%", or "-95% or more" where a few scattered pairs leave the upper end meaningless.
std::string interval_text(const EnergyChange& change, std::string (*ratio_text)(double));

// "Cart.add" for "com.acme.Cart.add".
std::string without_package(const std::string& method);

}  // namespace joulegate

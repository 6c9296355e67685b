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
inline bool is_told_in_times(double ratio) { return ratio >= 2.005; }
// "+90%" for 1.9, and "2.5 times" for 2.5.
std::string ratio_text(double ratio);
// "changed by +90%", or "rose to 2.5 times as much".
std::string changed_text(double ratio);
// "+70% to 2.1 times", or "-95% or more" where a few scattered pairs leave the upper end meaningless.
std::string interval_text(const EnergyChange& change);

// "Cart.add" for "com.acme.Cart.add".
std::string without_package(const std::string& method);
// "Cart" for "com.acme.Cart".
inline std::string simple_name(const std::string& name) { return name.substr(name.rfind('.') + 1); }

}  // namespace joulegate

// Reads amounts with units, as people type them: "200J", "0.2 kj", "10min", "20%".
#pragma once

#include <stdexcept>
#include <string_view>

#include "model/budget.hpp"

namespace joulegate::config {

// Says what is wrong with a value and how to write it. The caller adds where it came from.
struct BadValue : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Budget parse_budget(std::string_view text);
double parse_joules(std::string_view text);
double parse_seconds(std::string_view text);
double parse_watts(std::string_view text);
// In grams per kWh.
double parse_grid_intensity(std::string_view text);
// 0.2 for "20%".
double parse_fraction(std::string_view text);

}  // namespace joulegate::config

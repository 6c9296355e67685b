#include "config/quantity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

#include "config/spelling.hpp"
#include "support/text.hpp"

namespace joulegate::config {
namespace {

constexpr double largest_amount = 1e15;

struct Unit {
  std::string_view name;
  double factor;
};

// Names in lower case match any case. Milli and mega differ only in case, so they must match exactly.
constexpr auto energy_units = std::to_array<Unit>({{"j", 1},
                                                   {"joule", 1},
                                                   {"joules", 1},
                                                   {"mJ", 1e-3},
                                                   {"kj", 1e3},
                                                   {"MJ", 1e6},
                                                   {"mWh", 3.6},
                                                   {"wh", 3600},
                                                   {"kwh", 3.6e6}});
constexpr auto time_units = std::to_array<Unit>({{"ms", 1e-3},
                                                 {"s", 1},
                                                 {"sec", 1},
                                                 {"second", 1},
                                                 {"seconds", 1},
                                                 {"m", 60},
                                                 {"min", 60},
                                                 {"minute", 60},
                                                 {"minutes", 60},
                                                 {"h", 3600},
                                                 {"hour", 3600},
                                                 {"hours", 3600}});
constexpr auto evaluation_units = std::to_array<Unit>({{"eval", 1}, {"evals", 1}, {"evaluations", 1}});
constexpr auto power_units =
    std::to_array<Unit>({{"w", 1}, {"watt", 1}, {"watts", 1}, {"mW", 1e-3}, {"kw", 1e3}});
constexpr auto intensity_units = std::to_array<Unit>(
    {{"g/kwh", 1}, {"gco2e/kwh", 1}, {"gco2eq/kwh", 1}, {"gco2/kwh", 1}, {"kg/kwh", 1e3}});

struct Quantity {
  double number = 0;
  std::string unit;
};

[[noreturn]] void reject(std::string_view cause, std::string_view examples) {
  throw BadValue(fmt::format("{}. Write it like {}.", cause, examples));
}

Quantity read_quantity(std::string_view written, std::string_view examples) {
  // Text pasted from a document has a no-break space before its unit.
  const std::string spaced = replace_all(replace_all(written, "\u00a0", " "), "\u202f", " ");
  const std::string digits_joined = replace_all(spaced, "_", "");
  std::string_view text = trim(digits_joined);
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with('-')) reject("it is negative", examples);
  if (text.find(',') != std::string_view::npos) {
    reject("a comma is ambiguous, so use a point for decimals and nothing between thousands", examples);
  }
  Quantity quantity;
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), quantity.number);
  if (error == std::errc::invalid_argument || std::isnan(quantity.number)) {
    reject("it does not start with a number", examples);
  }
  if (error != std::errc() || quantity.number > largest_amount) reject("it is out of range", examples);
  quantity.unit = trim(std::string_view(rest, end));
  return quantity;
}

std::optional<double> convert(const Quantity& quantity, std::span<const Unit> units) {
  const std::string lower = lower_case(quantity.unit);
  for (const Unit& unit : units) {
    if (unit.name == quantity.unit || unit.name == lower) return quantity.number * unit.factor;
  }
  return std::nullopt;
}

[[noreturn]] void reject_unit(const Quantity& quantity, std::string_view examples) {
  if (quantity.unit.empty()) reject("it has no unit", examples);
  reject(fmt::format("\"{}\" is not one of its units", quantity.unit), examples);
}

// Only zero needs no unit.
double parse_amount(std::string_view text, std::span<const Unit> units, std::string_view examples) {
  const Quantity quantity = read_quantity(text, examples);
  const auto amount = convert(quantity, units);
  if (!amount && (quantity.number != 0 || !quantity.unit.empty())) reject_unit(quantity, examples);
  return amount.value_or(0);
}

}  // namespace

Budget parse_budget(std::string_view text) {
  constexpr std::string_view examples = R"("200J", "1.5kJ", "0.1Wh", "10s" or "50000evals")";
  const Quantity quantity = read_quantity(text, examples);
  if (const auto joules = convert(quantity, energy_units)) return {Budget::Unit::Joules, *joules};
  if (const auto seconds = convert(quantity, time_units)) return {Budget::Unit::CpuSeconds, *seconds};
  const auto evaluations = convert(quantity, evaluation_units);
  if (!evaluations) reject_unit(quantity, examples);
  if (*evaluations != std::floor(*evaluations)) reject("evaluations are whole numbers", examples);
  return {Budget::Unit::Evaluations, *evaluations};
}

double parse_joules(std::string_view text) {
  return parse_amount(text, energy_units, R"("500J", "1.5kJ" or "0.1Wh")");
}

double parse_watts(std::string_view text) { return parse_amount(text, power_units, R"("3.5W")"); }

double parse_grid_intensity(std::string_view text) {
  return parse_amount(text, intensity_units, R"("473g/kWh")");
}

double parse_seconds(std::string_view text) {
  constexpr std::string_view examples = R"("90s", "10min" or "1h")";
  constexpr double year = 365.0 * 24 * 3600;
  const Quantity quantity = read_quantity(text, examples);
  const auto seconds = convert(quantity, time_units);
  if (!seconds) reject_unit(quantity, examples);
  if (*seconds <= 0 || *seconds > year) reject("it must be above zero and at most a year", examples);
  return *seconds;
}

double parse_fraction(std::string_view text) {
  constexpr std::string_view examples = R"("20%")";
  const Quantity quantity = read_quantity(text, examples);
  const double number = quantity.number;
  if (quantity.unit.empty() && (number == 1 || number != std::floor(number))) {
    throw BadValue(fmt::format(R"(it is ambiguous. Write "{:g}%" or "{:g}%".)", number, number * 100));
  }
  if (!quantity.unit.empty() && quantity.unit != "%") reject_unit(quantity, examples);
  return number / 100;
}

}  // namespace joulegate::config

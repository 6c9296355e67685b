// Which meter made a figure.
#pragma once

#include <optional>
#include <string>

namespace joulegate {

enum class MeterChoice { Auto, Rapl, Estimate };
enum class MeterKind { Rapl, Estimate };

struct MeterInfo {
  MeterKind kind = MeterKind::Estimate;
  std::string detail;  // the zones read, or the power figure and why RAPL was not used
};

// What the user knows better than joulegate can. In watts.
struct PowerSettings {
  std::optional<double> cpu;   // of one busy vCPU, for the estimate
  std::optional<double> idle;  // of the whole machine, for RAPL
};

// The world's average for 2024 in grams of CO2e per kWh, by Ember.
inline constexpr double default_grid_intensity = 473;

struct Expense {
  double joules = 0;
  double cpu_seconds = 0;

  Expense& operator+=(const Expense& more) {
    joules += more.joules;
    cpu_seconds += more.cpu_seconds;
    return *this;
  }
};

}  // namespace joulegate

#include "energy/open_meter.hpp"

#include <fmt/core.h>

#include "energy/estimate.hpp"
#include "energy/perf.hpp"
#include "energy/powercap.hpp"
#include "energy/rapl.hpp"
#include "support/error.hpp"

namespace joulegate::energy {

Counters open_counters(const fs::path& powercap_root) {
  const bool dies_share_a_counter = power_of_this_machine().vendor != "GenuineIntel";
  try {
    return open_zones(powercap_root, dies_share_a_counter);
  } catch (const CounterError& powercap) {
    try {
      return open_events((powercap_root / "../..").lexically_normal(), dies_share_a_counter);
    } catch (const CounterError& perf) {
      throw CounterError(fmt::format("{}, and {}", powercap.what(), perf.what()));
    }
  }
}

std::unique_ptr<Meter> open_meter(MeterChoice choice, const fs::path& powercap_root,
                                  const PowerSettings& settings) {
  ProcessorPower power = power_of_this_machine();
  if (settings.cpu) power = {power.vendor, "this machine, from [energy] cpu_power", *settings.cpu};
  if (choice == MeterChoice::Estimate) return std::make_unique<EstimateMeter>(power);
  try {
    Counters counters = open_counters(powercap_root);
    IdlePower idle =
        settings.idle
            ? IdlePower{*settings.idle, fmt::format("{:g} W of idle power is kept apart", *settings.idle)}
            : observe_idle_power(counters);
    return std::make_unique<RaplMeter>(std::move(counters), std::move(idle), power, choice);
  } catch (const CounterError& error) {
    if (choice == MeterChoice::Rapl) throw rapl_required_error(error.what());
    return std::make_unique<EstimateMeter>(power, error.what());
  }
}

}  // namespace joulegate::energy

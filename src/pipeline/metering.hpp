// Opens the meter that the settings ask for.
#pragma once

#include "config/settings.hpp"
#include "energy/open_meter.hpp"

namespace joulegate::pipeline {

inline std::unique_ptr<energy::Meter> open_meter(const config::Settings& settings) {
  const config::EnergyTable& table = settings.energy;
  return energy::open_meter(table.meter.value, settings.run.powercap_root.value,
                            {table.cpu_watts.value, table.idle_watts.value});
}

}  // namespace joulegate::pipeline

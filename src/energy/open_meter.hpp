// Chooses the meter.
#pragma once

#include <memory>

#include "energy/counter.hpp"
#include "energy/meter.hpp"
#include "support/files.hpp"

namespace joulegate::energy {

// Without a working counter, Auto gives the estimate, whose info() says why, and Rapl throws JobError.
// The same holds for a counter that fails later, so ask for info() after measuring.
std::unique_ptr<Meter> open_meter(MeterChoice choice, const fs::path& powercap_root = "/sys/class/powercap",
                                  const PowerSettings& settings = {});

// Powercap's, or else those of perf in the same sysfs. Throws CounterError with both causes.
Counters open_counters(const fs::path& powercap_root);

}  // namespace joulegate::energy

// The RAPL counters of Linux's perf "power" PMU, which some users may read who may not read powercap.
#pragma once

#include <functional>

#include "energy/counter.hpp"
#include "support/descriptor.hpp"

namespace joulegate::energy {

// Sets errno and returns a closed descriptor on failure.
using EventOpener = std::function<Descriptor(std::uint32_t type, std::uint64_t config, int cpu)>;

Descriptor open_perf_event(std::uint32_t type, std::uint64_t config, int cpu);

// As open_zones(), from the sysfs that is mounted at `sys`.
Counters open_events(const fs::path& sys, bool dies_share_a_counter,
                     const EventOpener& open = open_perf_event);

}  // namespace joulegate::energy

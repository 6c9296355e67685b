// What a JVM would decide by chance or by the date, put under control.
#pragma once

#include <chrono>

#include "generator/executor/jvm.hpp"

namespace joulegate::generator {

// Fixes the order in which Set.of and Map.of iterate, and takes over the clock and the way out.
void arrange_surroundings(const Jvm& jvm, bool reverses_order);

// Puts the JVM's clock ahead of the true one. On a slow machine, each look at it takes seconds.
void shift_clock(std::chrono::seconds ahead, bool is_slow = false);

// How often the date or time was read since the last call.
int take_clock_looks();

// The locale, time zone and system properties as they were at the start.
void restore_surroundings(const Jvm& jvm);

}  // namespace joulegate::generator

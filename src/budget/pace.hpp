// How slow this machine is just now.
#pragma once

namespace joulegate::budget {

// The CPU time of a fixed piece of work, as a multiple of what it takes on the machine on which the prices in
// prices.cpp were measured. A neighbour that shares the caches or the core raises it.
double measure_pace();

}  // namespace joulegate::budget

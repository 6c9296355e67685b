// Shares out a worker's CPU time among the phases of its work.
#pragma once

#include <utility>

#include "generator/worker/messages.hpp"
#include "support/process.hpp"

namespace joulegate::generator {

class PhaseClock {
 public:
  void start(double cpu_seconds) { last_ = cpu_seconds; }
  // All since the last call was this phase.
  void ended(const char* phase) {
    const double now = own_cpu_seconds();
    costs_.push_back({phase, now - std::exchange(last_, now)});
  }
  std::vector<NamedCost> take() { return std::exchange(costs_, {}); }

 private:
  double last_ = 0;
  std::vector<NamedCost> costs_;
};

}  // namespace joulegate::generator

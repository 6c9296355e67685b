// A budget of joules or CPU time, kept in CPU-seconds. Safe to use from several threads.
#pragma once

#include <string>

#include "energy/meter.hpp"
#include "generator/worker/worker_launcher.hpp"
#include "model/budget.hpp"

namespace joulegate::budget {

class Ledger {
 public:
  Ledger(Budget budget, energy::Meter& meter);

  // From now on its workers count too.
  void watch(generator::WorkerLauncher& launcher) { launcher_ = &launcher; }

  double own_seconds() const;  // of this process
  double spent_seconds() const;
  double spent_joules() const;
  // With RAPL, the price of a CPU-second is only known once some have been spent.
  bool knows_price() const;
  double total_seconds() const;
  // "12.5s" or "29J", rounded up.
  std::string in_budget_unit(double seconds) const;

 private:
  Budget budget_;
  energy::Meter& meter_;
  energy::Reading start_;
  double own_start_;
  generator::WorkerLauncher* launcher_ = nullptr;
};

}  // namespace joulegate::budget

// A budget of joules or CPU time, kept in CPU-seconds. Safe to use from several threads.
#pragma once

#include <atomic>
#include <chrono>
#include <ctime>
#include <string>

#include "energy/meter.hpp"
#include "generator/worker/worker_launcher.hpp"
#include "model/budget.hpp"

namespace joulegate::budget {

class Ledger {
 public:
  // It counts the calling thread, as others may work for another budget. `wall_seconds` is a deadline, or 0.
  Ledger(Budget budget, double wall_seconds, energy::Meter& meter);

  // From now on its workers count too.
  void watch(generator::WorkerLauncher& launcher) { launcher_ = &launcher; }

  // For a further thread to call at its end.
  void add_own_thread();

  double spent_seconds() const;
  double spent_joules() const;
  // With RAPL, the price of a CPU-second is only known once some have been spent. How many there are before a
  // deadline depends on the machine's other work.
  bool is_total_settled() const;
  double total_seconds() const;
  // "12.5s" or "29J", rounded up.
  std::string in_budget_unit(double seconds) const;

 private:
  double seconds_of_budget() const;

  Budget budget_;
  double wall_seconds_;
  std::chrono::steady_clock::time_point wall_start_ = std::chrono::steady_clock::now();
  energy::Meter& meter_;
  energy::Reading start_;
  clockid_t own_clock_{};
  double own_start_;
  std::atomic<double> other_threads_ = 0;
  generator::WorkerLauncher* launcher_ = nullptr;
};

}  // namespace joulegate::budget

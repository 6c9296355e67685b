// The meter that reads RAPL, and gives work its share of the machine's energy by CPU time.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "energy/counter.hpp"
#include "energy/estimate.hpp"
#include "support/error.hpp"

namespace joulegate::energy {

struct IdlePower {
  double watts = 0;
  std::string origin;  // for people: how the figure came about
};

// Watches the counters for a moment. If the machine is not quiet, idle power is taken as 0.
IdlePower observe_idle_power(const Counters& counters);

// The CPU time of all processes since the machine's start.
double machine_busy_seconds();

// A counter that stays frozen or unreadable for `patience` is given up. From then on the meter is the
// estimate, or, if RAPL was the explicit choice, read() throws JobError.
class RaplMeter final : public Meter {
 public:
  RaplMeter(Counters counters, IdlePower idle, ProcessorPower power, MeterChoice choice,
            std::chrono::milliseconds patience = std::chrono::seconds(2));

  MeterInfo info() const override;
  Reading read() override;
  double joules(const Reading& start, const Reading& end, double cpu_seconds) const override;
  double joules_per_cpu_second() const override;

 private:
  void poll(const std::stop_token& stop);
  void update();
  std::optional<double> price_between(const Reading& start, const Reading& end, double least_busy) const;

  const IdlePower idle_;
  const ProcessorPower power_;
  const MeterChoice choice_;
  const std::chrono::milliseconds patience_;

  mutable std::mutex mutex_;
  std::condition_variable_any never_notified_;
  Counters counters_;
  std::vector<double> last_moved_;  // wall seconds, for each counter
  Reading first_;
  Reading latest_;
  std::deque<Reading> recent_;  // of the last polls
  std::optional<std::string> fault_;
  std::jthread poller_;  // last, so that it stops first
};

JobError rapl_required_error(const std::string& fault);

}  // namespace joulegate::energy

#include "energy/self_test.hpp"

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "energy/estimate.hpp"

namespace joulegate::energy {
namespace {

constexpr double most_watts = 2000;  // of one package
constexpr double least_rise = 1.1;

void watch(const Counters& counters, int tenths_of_seconds, double CounterTrial::* watts,
           std::vector<CounterTrial>& trials) {
  const double start = wall_seconds();
  for (std::size_t i = 0; i < counters.size(); ++i) {
    counters[i]->update();
    trials[i].*watts = -counters[i]->joules();
  }
  for (int poll = 0; poll < tenths_of_seconds; ++poll) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    for (const auto& counter : counters) counter->update();
  }
  for (std::size_t i = 0; i < counters.size(); ++i)
    trials[i].*watts = (trials[i].*watts + counters[i]->joules()) / (wall_seconds() - start);
}

}  // namespace

std::vector<CounterTrial> try_counters(const Counters& counters) {
  std::vector<CounterTrial> trials;
  for (const auto& counter : counters) trials.push_back({counter->name()});
  watch(counters, 10, &CounterTrial::idle_watts, trials);
  std::vector<std::jthread> load(std::thread::hardware_concurrency());
  for (std::jthread& thread : load) {
    thread = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
      }
    });
  }
  watch(counters, 20, &CounterTrial::loaded_watts, trials);
  return trials;
}

std::string implausibility(const std::vector<CounterTrial>& trials) {
  double idle = 0;
  double loaded = 0;
  for (const CounterTrial& trial : trials) {
    if (trial.loaded_watts <= 0) return fmt::format("the counter of {} stood still", trial.name);
    if (trial.loaded_watts > most_watts)
      return fmt::format("{} shows {:.0f} W, which no processor draws", trial.name, trial.loaded_watts);
    idle += trial.idle_watts;
    loaded += trial.loaded_watts;
  }
  if (loaded >= least_rise * idle) return "";
  return "power did not rise under load, so the machine was busy already or the counters are not its own";
}

}  // namespace joulegate::energy

#include "energy/rapl.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "support/text.hpp"

namespace joulegate::energy {
namespace {

// Two wraps between readings would look like one. The fastest counters wrap in about a minute.
constexpr std::chrono::milliseconds poll_interval(100);
constexpr std::size_t recent_polls = 10;
// The kernel counts busy time in ticks of 10 ms, so a span with less work than this has no price of its own.
constexpr double enough_seconds = 0.1;

double updated_sum(const Counters& counters) {
  double joules = 0;
  for (const auto& counter : counters) {
    counter->update();
    joules += counter->joules();
  }
  return joules;
}

}  // namespace

double machine_busy_seconds() {
  std::ifstream stat("/proc/stat");
  std::string label;
  double user = 0, nice = 0, system = 0, idle = 0, waiting = 0, interrupts = 0, soft_interrupts = 0;
  stat >> label >> user >> nice >> system >> idle >> waiting >> interrupts >> soft_interrupts;
  return (user + nice + system + interrupts + soft_interrupts) / static_cast<double>(::sysconf(_SC_CLK_TCK));
}

IdlePower observe_idle_power(const Counters& counters) {
  constexpr std::chrono::milliseconds watching{400};
  constexpr double quiet_load = 0.06;  // of one CPU
  const Reading start{wall_seconds(), updated_sum(counters), machine_busy_seconds()};
  std::this_thread::sleep_for(watching);
  const double seconds = wall_seconds() - start.wall_seconds;
  const double watts = (updated_sum(counters) - start.machine_joules) / seconds;
  if (machine_busy_seconds() - start.machine_busy_seconds > quiet_load * seconds)
    return {0, "idle power is included, as the machine was not quiet (set [energy] idle_power)"};
  return {watts, fmt::format("{:.3g} W of idle power, seen at the start, is kept apart", watts)};
}

RaplMeter::RaplMeter(Counters counters, IdlePower idle, ProcessorPower power, MeterChoice choice,
                     std::chrono::milliseconds patience)
    : idle_(std::move(idle)),
      power_(std::move(power)),
      choice_(choice),
      patience_(patience),
      counters_(std::move(counters)),
      last_moved_(counters_.size(), wall_seconds()) {
  update();
  first_ = latest_;
  recent_.push_back(latest_);
  poller_ = std::jthread([this](const std::stop_token& stop) { poll(stop); });
}

MeterInfo RaplMeter::info() const {
  const std::lock_guard lock(mutex_);
  if (fault_) return EstimateMeter(power_, *fault_).info();
  std::vector<std::string> names;
  names.reserve(counters_.size());
  for (const auto& counter : counters_) names.push_back(counter->name());
  return {.kind = MeterKind::Rapl, .detail = fmt::format("{}; {}", join(names, ", "), idle_.origin)};
}

Reading RaplMeter::read() {
  const std::lock_guard lock(mutex_);
  update();
  if (fault_ && choice_ == MeterChoice::Rapl) throw rapl_required_error(*fault_);
  return latest_;
}

// The joules of a busy CPU-second. Work is never free, so there is none if idle power accounts for all.
std::optional<double> RaplMeter::price_between(const Reading& start, const Reading& end,
                                               double least_busy) const {
  const double energy =
      end.machine_joules - start.machine_joules - idle_.watts * (end.wall_seconds - start.wall_seconds);
  const double busy = std::max(end.machine_busy_seconds - start.machine_busy_seconds, least_busy);
  return fault_ || energy <= 0 || busy < enough_seconds ? std::nullopt : std::optional(energy / busy);
}

double RaplMeter::joules(const Reading& start, const Reading& end, double cpu_seconds) const {
  {
    const std::lock_guard lock(mutex_);
    if (const auto price = price_between(start, end, cpu_seconds)) return cpu_seconds * *price;
    if (const auto price = price_between(recent_.front(), latest_, 0)) return cpu_seconds * *price;
  }
  return cpu_seconds * joules_per_cpu_second();
}

double RaplMeter::joules_per_cpu_second() const {
  const std::lock_guard lock(mutex_);
  return price_between(first_, latest_, 0).value_or(power_.watts);
}

void RaplMeter::poll(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!fault_ && !stop.stop_requested()) {
    update();
    recent_.push_back(latest_);
    if (recent_.size() > recent_polls) recent_.pop_front();
    never_notified_.wait_for(lock, stop, poll_interval, [] { return false; });
  }
}

void RaplMeter::update() {
  const double now = wall_seconds();
  latest_.wall_seconds = now;
  if (fault_) return;
  latest_.machine_busy_seconds = std::max(latest_.machine_busy_seconds, machine_busy_seconds());
  latest_.machine_joules = 0;
  for (std::size_t i = 0; i < counters_.size(); ++i) {
    std::string problem = fmt::format("the counter of {} stopped advancing", counters_[i]->name());
    try {
      if (counters_[i]->update()) last_moved_[i] = now;
    } catch (const CounterError& error) {  // a single read may fail, and the next one makes up for it
      problem = error.what();
    }
    if (std::chrono::duration<double>(now - last_moved_[i]) > patience_) fault_ = problem;
    latest_.machine_joules += counters_[i]->joules();
  }
}

JobError rapl_required_error(const std::string& fault) {
  return JobError(fmt::format(
      "the RAPL meter has no working counter: {}. Use --meter auto or --meter estimate to go on without it.",
      fault));
}

}  // namespace joulegate::energy

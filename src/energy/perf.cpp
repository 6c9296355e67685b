#include "energy/perf.hpp"

#include <fmt/core.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>

#include <cstring>
#include <set>

#include "support/text.hpp"

namespace joulegate::energy {
namespace {

// The kernel takes out the wraps.
class Event final : public Counter {
 public:
  Event(std::string name, Descriptor event, double scale)
      : Counter(std::move(name)), event_(std::move(event)), scale_(scale), first_(read()), last_(first_) {}

  bool update() override {
    const std::uint64_t before = std::exchange(last_, std::max(last_, read()));
    return last_ != before;
  }
  double joules() const override { return static_cast<double>(last_ - first_) * scale_; }

 private:
  std::uint64_t read() const {
    std::uint64_t count = 0;
    if (::read(event_.get(), &count, sizeof count) == sizeof count) return count;
    throw CounterError(fmt::format("cannot read the perf event of {}", name()));
  }

  Descriptor event_;
  double scale_;
  std::uint64_t first_;
  std::uint64_t last_;
};

// The PMU lists one CPU for each package or die, as "0,24" or "0-1".
std::vector<int> counting_cpus(const fs::path& sys, const fs::path& pmu, bool one_for_a_socket) {
  constexpr int most_cpus = 1 << 16;
  std::vector<int> cpus;
  std::set<std::uint64_t> sockets;
  for (const std::string& range : split(read_attribute(pmu / "cpumask"), ',')) {
    const int last = std::min(std::stoi(range.substr(range.find('-') + 1)), most_cpus);
    for (int cpu = std::stoi(range); cpu <= last; ++cpu) {
      const fs::path socket = sys / fmt::format("devices/system/cpu/cpu{}/topology/physical_package_id", cpu);
      if (!one_for_a_socket || sockets.insert(read_number(socket)).second) cpus.push_back(cpu);
    }
  }
  return cpus;
}

void add_events(const fs::path& pmu, const std::string& kind, const std::vector<int>& cpus,
                const EventOpener& open, Counters& counters) {
  const fs::path file = pmu / "events" / ("energy-" + kind);
  if (!fs::exists(file)) return;
  const std::string event = read_attribute(file);  // "event=0x02"
  const std::uint64_t config = std::stoull(event.substr(event.find('=') + 1), nullptr, 0);
  const double scale = std::stod(read_attribute(file.string() + ".scale"));
  const auto type = static_cast<std::uint32_t>(read_number(pmu / "type"));
  for (const int cpu : cpus) {
    Descriptor opened = open(type, config, cpu);
    if (const int cause = errno; !opened.is_open()) {
      const bool is_refused = cause == EACCES || cause == EPERM;
      throw CounterError(
          fmt::format("cannot open the perf event energy-{}: {}{}", kind, std::strerror(cause),
                      is_refused ? " (set kernel.perf_event_paranoid to 0, or grant CAP_PERFMON)" : ""));
    }
    counters.push_back(
        std::make_unique<Event>(fmt::format("{} of CPU {}", kind, cpu), std::move(opened), scale));
  }
}

}  // namespace

Descriptor open_perf_event(std::uint32_t type, std::uint64_t config, int cpu) {
  perf_event_attr attributes{.type = type, .size = sizeof attributes, .config = config};
  return Descriptor(
      static_cast<int>(::syscall(SYS_perf_event_open, &attributes, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC)));
}

Counters open_events(const fs::path& sys, bool dies_share_a_counter, const EventOpener& open) {
  const fs::path pmu = sys / "bus/event_source/devices/power";
  Layout layout;
  std::error_code unreadable;
  try {
    if (fs::exists(pmu, unreadable)) {
      const std::vector<int> cpus = counting_cpus(sys, pmu, dies_share_a_counter);
      add_events(pmu, "pkg", cpus, open, layout.required);
      if (!layout.required.empty()) add_events(pmu, "ram", cpus, open, layout.memory);
      if (layout.required.empty() && !cpus.empty())
        add_events(pmu, "psys", {cpus.front()}, open, layout.required);
    }
  } catch (const std::logic_error&) {
    throw CounterError(fmt::format("{} has a file that holds no number", pmu.string()));
  }
  if (layout.required.empty()) throw CounterError("perf has no energy events");
  return working_counters(std::move(layout));
}

}  // namespace joulegate::energy

#include "energy/perf.hpp"

#include <gmock/gmock.h>

#include "support/process.hpp"

namespace joulegate::energy {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// A sysfs with the PMU. An event is a pipe that holds three readings: `config` joules apart, in the kernel's
// unit.
class Perf : public ::testing::Test {
 protected:
  Perf() {
    write_file(pmu() / "type", "23\n");
    write_file(pmu() / "cpumask", "0-1,8\n");
    for (const auto& [cpu, socket] : {std::pair{"cpu0", "0"}, {"cpu1", "0"}, {"cpu8", "1"}})
      write_file(sys_.path() / "devices/system/cpu" / cpu / "topology/physical_package_id", socket);
  }

  fs::path pmu() const { return sys_.path() / "bus/event_source/devices/power"; }

  void add(const std::string& kind, int config) const {
    write_file(pmu() / "events" / ("energy-" + kind), "event=0x0" + std::to_string(config) + "\n");
    write_file(pmu() / "events" / ("energy-" + kind + ".scale"), "2.3283064365386962890625e-10\n");
  }

  Counters open(bool dies_share_a_counter, int error = 0) const {
    return open_events(sys_.path(), dies_share_a_counter, [&](std::uint32_t type, std::uint64_t config, int) {
      Pipe event = open_pipe();
      const std::array<std::uint64_t, 3> counts = {5, 5 + (config << 32), 5 + (config << 33)};
      event.writer.write_all({reinterpret_cast<const char*>(counts.data()), sizeof counts});
      errno = error;
      return type == 23 && error == 0 ? std::move(event.reader) : Descriptor();
    });
  }

  std::vector<std::string> names(bool dies_share_a_counter) const {
    std::vector<std::string> found;
    for (const auto& counter : open(dies_share_a_counter)) found.push_back(counter->name());
    return found;
  }

 private:
  TempDir sys_;
};

TEST_F(Perf, CountsPackagesAndMemoryOnceAndThePlatformOnlyAlone) {
  add("psys", 5);
  add("cores", 1);
  EXPECT_THAT(names(false), ElementsAre("psys of CPU 0"));
  add("pkg", 2);
  EXPECT_THAT(names(false), ElementsAre("pkg of CPU 0", "pkg of CPU 1", "pkg of CPU 8"));
  add("ram", 3);
  EXPECT_THAT(names(true), ElementsAre("pkg of CPU 0", "pkg of CPU 8", "ram of CPU 0", "ram of CPU 8"));
}

TEST_F(Perf, ScalesCountsToJoulesAndNoticesAFailedRead) {
  add("pkg", 2);
  const Counters counters = open(true);
  EXPECT_TRUE(counters[0]->update());
  EXPECT_DOUBLE_EQ(counters[0]->joules(), 4);
  EXPECT_THROW(counters[0]->update(), CounterError);
}

TEST_F(Perf, SaysWhatIsWrongAndHowToGetAccess) {
  EXPECT_THAT([&] { open(true); }, ThrowsMessage<CounterError>(HasSubstr("no energy events")));
  add("pkg", 2);
  EXPECT_THAT([&] { open(true, EACCES); }, ThrowsMessage<CounterError>(HasSubstr("perf_event_paranoid")));
  write_file(pmu() / "cpumask", "some");
  EXPECT_THAT([&] { open(true); }, ThrowsMessage<CounterError>(HasSubstr("holds no number")));
}

}  // namespace
}  // namespace joulegate::energy

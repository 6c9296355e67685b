#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <thread>

#include "energy/open_meter.hpp"
#include "energy/powercap.hpp"
#include "energy/rapl.hpp"
#include "energy/self_test.hpp"

namespace joulegate::energy {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::uint64_t range = 1'000'000'000;

// A powercap tree whose counters creep by a microjoule while `ticking` lives.
class Powercap : public ::testing::Test {
 protected:
  void add(const std::string& id, const std::string& name, bool alive = true) {
    write_file(root() / id / "name", name + "\n");
    write_file(root() / id / "max_energy_range_uj", std::to_string(range) + "\n");
    set(id, 0);
    if (alive) alive_.push_back(id);
  }

  void set(const std::string& id, std::uint64_t microjoules) {
    write_file(root() / id / "energy_uj", std::to_string(microjoules) + "\n");
  }

  std::jthread ticking() {
    return std::jthread([this](const std::stop_token& stop) {
      for (std::uint64_t tick = 1; !stop.stop_requested(); ++tick) {
        for (const std::string& id : alive_) set(id, tick);
        std::this_thread::sleep_for(1ms);
      }
    });
  }

  std::vector<std::string> chosen_zones(bool dies_share_a_counter = false) {
    const std::jthread ticker = ticking();
    std::vector<std::string> names;
    for (const auto& zone : open_zones(root(), dies_share_a_counter)) names.push_back(zone->name());
    return names;
  }

  RaplMeter meter_on_one_package(MeterChoice choice, std::chrono::milliseconds patience,
                                 double idle_watts = 0) {
    add("intel-rapl:0", "package-0");
    Counters counters;
    counters.push_back(std::make_unique<Zone>(root() / "intel-rapl:0", "package-0"));
    return {std::move(counters), {idle_watts}, {.name = "a test", .watts = 2}, choice, patience};
  }

  const fs::path& root() const { return folder_.path(); }

 private:
  TempDir folder_;
  std::vector<std::string> alive_;
};

TEST_F(Powercap, LaptopCountsPackageAndMemoryOnce) {
  add("intel-rapl:0", "package-0");
  add("intel-rapl:0:0", "core");
  add("intel-rapl:0:1", "uncore");
  add("intel-rapl:0:2", "dram");
  add("intel-rapl:1", "psys");
  add("intel-rapl-mmio:0", "package-0");
  add("intel-rapl-mmio:0:0", "dram");
  fs::create_directory_symlink(root(), root() / "intel-rapl:0/subsystem");
  fs::create_directory_symlink(root() / "intel-rapl:0:2", root() / "intel-rapl:0/intel-rapl:0:2");
  EXPECT_THAT(chosen_zones(), ElementsAre("package-0", "package-0/dram"));
}

TEST_F(Powercap, NestedServerTreeCountsEverySocketButNoDeadMemory) {
  add("intel-rapl/intel-rapl:0", "package-0");
  add("intel-rapl/intel-rapl:0/intel-rapl:0:0", "dram");
  add("intel-rapl/intel-rapl:1", "package-1");
  add("intel-rapl/intel-rapl:1/intel-rapl:1:0", "dram", false);
  EXPECT_THAT(chosen_zones(), ElementsAre("package-0", "package-1", "package-0/dram"));
}

TEST_F(Powercap, DiesCountApartOnlyWhereTheyHaveOwnCounters) {
  add("intel-rapl:0", "package-0-die-0");
  add("intel-rapl:1", "package-0-die-1");
  EXPECT_THAT(chosen_zones(false), ElementsAre("package-0-die-0", "package-0-die-1"));
  EXPECT_THAT(chosen_zones(true), ElementsAre("package-0-die-0"));
}

TEST_F(Powercap, PlatformAndMmioStandInForMissingPackages) {
  add("intel-rapl:0", "psys");
  EXPECT_THAT(chosen_zones(), ElementsAre("psys"));
  add("intel-rapl-mmio:0", "package-0");
  EXPECT_THAT(chosen_zones(), ElementsAre("package-0"));
}

TEST_F(Powercap, ZoneAddsUpAnyStepsAcrossWraps) {
  add("intel-rapl:0", "package-0");
  EXPECT_TRUE(rc::check([&] {
    std::uint64_t total = 0;
    const auto start = *rc::gen::inRange<std::uint64_t>(0, range);
    set("intel-rapl:0", start);
    Zone zone(root() / "intel-rapl:0", "package-0");
    for (int step = 0; step < 5; ++step) {
      total += *rc::gen::resize(100, rc::gen::inRange<std::uint64_t>(0, range));
      set("intel-rapl:0", (start + total) % range);
      zone.update();
    }
    RC_ASSERT(zone.joules() == static_cast<double>(total) * 1e-6);
  }));
}

TEST_F(Powercap, PollingSeesWrapsBetweenReadings) {
  RaplMeter meter = meter_on_one_package(MeterChoice::Rapl, 1h);
  const Reading start = meter.read();
  for (const std::uint64_t value : {range * 3 / 4, range / 2, range / 4}) {
    set("intel-rapl:0", value);
    std::this_thread::sleep_for(500ms);
  }
  EXPECT_DOUBLE_EQ(meter.read().machine_joules - start.machine_joules, 2250);
}

TEST_F(Powercap, WorkGetsItsShareOfBusyTimeAndNeverNothing) {
  const RaplMeter meter = meter_on_one_package(MeterChoice::Rapl, 1h);
  EXPECT_DOUBLE_EQ(meter.joules({}, {.machine_joules = 100, .machine_busy_seconds = 4}, 1), 25);
  EXPECT_DOUBLE_EQ(meter.joules({}, {.machine_joules = 100, .machine_busy_seconds = 0.5}, 1), 100);
  EXPECT_DOUBLE_EQ(meter.joules({}, {.machine_joules = 0, .machine_busy_seconds = 4}, 1), 2);
}

TEST_F(Powercap, NeitherIdlePowerNorANeighbourIsBilledToTheWork) {
  const RaplMeter meter = meter_on_one_package(MeterChoice::Rapl, 1h, 30);
  // 10 s at 30 W idle and 5 W a busy CPU; the work has 2 CPU-seconds.
  EXPECT_DOUBLE_EQ(meter.joules({}, {10, 310, 2}, 2), 10);
  EXPECT_DOUBLE_EQ(meter.joules({}, {10, 400, 20}, 2), 10);
  EXPECT_GT(meter.joules({}, {10, 290, 2}, 2), 0);
}

TEST(Estimate, TakesTheUsersPowerFigure) {
  const auto meter = open_meter(MeterChoice::Estimate, "", {.cpu = 7});
  EXPECT_DOUBLE_EQ(meter->joules(meter->read(), meter->read(), 3), 21);
  EXPECT_THAT(meter->info().detail, HasSubstr("cpu_power"));
}

TEST(SelfTest, WantsPowerThatRisesWithLoad) {
  EXPECT_EQ(implausibility({{"package-0", 10, 60}, {"dram", 2, 2}}), "");
  EXPECT_THAT(implausibility({{"package-0", 60, 61}}), HasSubstr("did not rise"));
  EXPECT_THAT(implausibility({{"package-0", 10, 60}, {"package-1", 0, 0}}),
              HasSubstr("package-1 stood still"));
  EXPECT_THAT(implausibility({{"package-0", 10, 6e6}}), HasSubstr("no processor draws"));
}

TEST_F(Powercap, AutoUsesWorkingCounters) {
  add("intel-rapl:0", "package-0");
  const std::jthread ticker = ticking();
  const MeterInfo info = open_meter(MeterChoice::Auto, root())->info();
  EXPECT_EQ(info.kind, MeterKind::Rapl);
  EXPECT_THAT(info.detail, HasSubstr("package-0"));
  EXPECT_EQ(open_meter(MeterChoice::Estimate, root())->info().kind, MeterKind::Estimate);
}

TEST_F(Powercap, FaultAtTheStartFallsBackOrIsAnError) {
  const auto expect_fault = [&](const std::string& cause) {
    const auto meter = open_meter(MeterChoice::Auto, root());
    EXPECT_EQ(meter->info().kind, MeterKind::Estimate);
    EXPECT_THAT(meter->info().detail, HasSubstr(cause));
    EXPECT_GT(meter->joules(meter->read(), meter->read(), 1), 1);
    EXPECT_THAT([&] { open_meter(MeterChoice::Rapl, root()); }, ThrowsMessage<JobError>(HasSubstr(cause)));
  };
  expect_fault("has no RAPL zones");
  add("intel-rapl:0", "package-0");
  expect_fault("does not advance");
  write_file(root() / "intel-rapl:0/energy_uj", "12 monkeys");
  expect_fault("holds no number");
  fs::remove_all(root() / "intel-rapl:0");
  fs::create_directory_symlink(root() / "masked", root() / "intel-rapl:0");
  expect_fault("in a container");
}

TEST_F(Powercap, AutoBecomesTheEstimateWhenACounterFreezes) {
  RaplMeter meter = meter_on_one_package(MeterChoice::Auto, 20ms);
  const Reading start = meter.read();
  std::this_thread::sleep_for(50ms);
  EXPECT_DOUBLE_EQ(meter.joules(start, meter.read(), 3), 6);
  EXPECT_EQ(meter.info().kind, MeterKind::Estimate);
  EXPECT_THAT(meter.info().detail, HasSubstr("stopped advancing"));
}

TEST_F(Powercap, RaplIsAnErrorWhenACounterVanishes) {
  RaplMeter meter = meter_on_one_package(MeterChoice::Rapl, 200ms);
  fs::remove(root() / "intel-rapl:0/energy_uj");
  std::this_thread::sleep_for(250ms);
  EXPECT_THAT([&] { meter.read(); }, ThrowsMessage<JobError>(HasSubstr("cannot read")));
}

TEST(ProcessorPower, GoesByNumbersNotByName) {
  EXPECT_EQ(
      power_of("vendor_id\t: AuthenticAMD\ncpu family\t: 25\nmodel\t\t: 17\nmodel name\t: AMD EPYC\n").watts,
      2.28);
  EXPECT_EQ(power_of("vendor_id : AuthenticAMD\ncpu family : 25\nmodel : 1\n").name, "AMD Zen 3");
  const std::string xeon = "vendor_id : GenuineIntel\ncpu family : 6\nmodel : 85\nstepping : ";
  EXPECT_EQ(power_of(xeon + "4").name, "Intel Skylake");
  EXPECT_EQ(power_of(xeon + "7").name, "Intel Cascade Lake");
  EXPECT_EQ(power_of("CPU implementer : 0x41\nCPU part : 0xd0c\n").name, "Arm Neoverse N1");
  EXPECT_EQ(power_of("CPU implementer : 0x41\nCPU part : 0xd4f\n").name, "Arm Neoverse V2");
  EXPECT_EQ(power_of("").watts, 3.5);
}

}  // namespace
}  // namespace joulegate::energy

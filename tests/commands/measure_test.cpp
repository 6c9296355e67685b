#include <thread>

#include "commands/job_test.hpp"
#include "energy/estimate.hpp"
#include "energy/rapl.hpp"

namespace joulegate::testing {
namespace {

using ::testing::HasSubstr;

// A grandchild that is orphaned at once, and uses one CPU-second until the kernel ends it.
constexpr const char* burn = "(sh -c 'ulimit -t 1; while :; do :; done' &) 2>&1 | cat >/dev/null";

class MeasureCommand : public JobTest {
 protected:
  // A package that draws 20 W at rest and 50 W for each busy CPU, and wraps every 100 J.
  std::jthread simulate_powercap() {
    const fs::path zone = checkout.outside("class/powercap") / "intel-rapl:0";
    write_file(zone / "name", "package-0\n");
    write_file(zone / "max_energy_range_uj", "100000000\n");
    write_file(zone / "energy_uj", "0\n");
    variables = {{"JOULEGATE_POWERCAP_ROOT", zone.parent_path()}, {"JOULEGATE_IDLE_POWER", "20W"}};
    return std::jthread([zone](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        const double joules = 20 * energy::wall_seconds() + 50 * energy::machine_busy_seconds();
        write_file(zone / "energy_uj",
                   std::to_string(static_cast<std::uint64_t>(joules * 1e6) % 100'000'000));
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
      }
    });
  }
};

TEST_F(MeasureCommand, CountsOrphanedGrandchildrenAndGatesOnTheFlag) {
  checkout.write({{"joulegate.toml",
                   "gate.max_energy = '1mJ'\n[energy]\ncpu_power = '3600W'\ngrid_intensity = '1kg/kWh'"}});
  ASSERT_EQ(run({"measure", "--", "sh", "-c", burn}), 0) << output;
  const nlohmann::json command = report.at("command");
  EXPECT_GT(command.at("cpu_seconds"), 0.5);
  EXPECT_NEAR(command.at("watt_hours"), command.at("cpu_seconds"), 1e-9);
  EXPECT_NEAR(command.at("grams_co2e"), command.at("cpu_seconds"), 1e-9);
  EXPECT_EQ(run({"measure", "--max-energy", "1mJ", "--", "true", "--help"}), 1) << output;
}

TEST_F(MeasureCommand, AFailingOrMissingCommandIsAnErrorAndSeesNoToken) {
  variables["JOULEGATE_TOKEN"] = "secret";
  EXPECT_EQ(run({"measure", "--", "sh", "-c", "echo token=$JOULEGATE_TOKEN.; exit 7"}), 3);
  EXPECT_EQ(report.at("command").at("exit_code"), 7);
  EXPECT_THAT(output, HasSubstr("token=."));
  EXPECT_EQ(run({"measure", "--", "no-such-program"}), 3);
  EXPECT_EQ(run({"measure"}), 2);
}

// How near it gets depends on how promptly the simulation runs, so the target of 1% is in bench/meter.
TEST_F(MeasureCommand, FollowsASimulatedPowercapTree) {
  const std::jthread simulation = simulate_powercap();
  ASSERT_EQ(run({"measure", "--meter", "rapl", "--", "sh", "-c", std::string(burn) + "; sleep 2; " + burn}),
            0)
      << output;
  EXPECT_EQ(report.at("meter").at("kind"), "rapl");
  const nlohmann::json& command = report.at("command");
  EXPECT_NEAR(command.at("joules").get<double>() / command.at("cpu_seconds").get<double>(), 50, 8);
}

TEST_F(MeasureCommand, DoctorSaysWhatIsMissingAndTriesTheCounters) {
  const auto doctor = [&](const std::vector<std::string>& arguments) {
    return run_joulegate(arguments, checkout.root(), variables);
  };
  checkout.commit({{"pom.xml", Pom{}.text()}});
  EXPECT_EQ(doctor({"doctor"}).exit_code, 0);
  const ProcessResult without =
      doctor({"doctor", "--self-test", "--powercap-root", checkout.outside("class/none")});
  EXPECT_EQ(without.exit_code, 3);
  EXPECT_THAT(without.output, HasSubstr("has no RAPL zones"));
  const std::jthread simulation = simulate_powercap();
  EXPECT_THAT(doctor({"doctor", "--self-test"}).output, HasSubstr("W with every CPU busy"));
}

}  // namespace
}  // namespace joulegate::testing

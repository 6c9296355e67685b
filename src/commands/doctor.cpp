#include "commands/doctor.hpp"

#include <fmt/core.h>

#include "energy/self_test.hpp"
#include "forge/ci_job.hpp"
#include "git/repository.hpp"
#include "jvm/jdk.hpp"
#include "model/words.hpp"
#include "pipeline/metering.hpp"
#include "pipeline/workspace.hpp"
#include "project/tool.hpp"
#include "sandbox/sandbox.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::commands {
namespace {

void examine(report::Report& report, const std::string& subject, const std::function<std::string()>& look) {
  try {
    std::string finding = look();
    report.diagnoses.push_back({subject, std::move(finding)});
  } catch (const std::runtime_error& error) {
    report.diagnoses.push_back({subject, error.what(), true});
  }
}

std::string test_counters(const fs::path& powercap_root, report::Report& report) {
  const std::vector<energy::CounterTrial> trials = energy::try_counters(energy::open_counters(powercap_root));
  for (const energy::CounterTrial& trial : trials) {
    report.diagnoses.push_back({trial.name, fmt::format("{:.3g} W at rest, {:.3g} W with every CPU busy",
                                                        trial.idle_watts, trial.loaded_watts)});
  }
  if (const std::string problem = energy::implausibility(trials); !problem.empty()) throw JobError(problem);
  return "the counters follow the load; the sum of the watts at rest is [energy] idle_power";
}

// Without a token only the comment is lost, so that is no fault.
std::string describe_ci(const Environment& environment) {
  const std::optional<forge::CiJob> job = forge::detect_job(environment);
  if (!job) return "none, so nothing is fetched or posted";
  if (job->kind == forge::CiJob::Kind::Privileged)
    throw JobError("check does not run on pull_request_target. Use pull_request.");
  if (job->number <= 0) return forge::name_of(job->forge.service) + ", not for a pull request";
  return fmt::format("{}, pull request {}, {}", forge::name_of(job->forge.service), job->number,
                     job->forge.token.empty() ? "without a token for the comment" : "with a token");
}

}  // namespace

Ending doctor(const Call& call, bool self_test) {
  Ending ending{{.job = report::Job::Doctor}};
  report::Report& report = ending.report;
  fs::path directory = ".";
  fs::path root = directory;
  const auto find_project = [&] {
    const git::Repository repository(fs::current_path());
    root = repository.root();
    directory = pipeline::project_folder(call.overrides, root);
    return fmt::format("{}, to be compared with {}", directory.string(),
                       repository.default_base().value_or("--base"));
  };
  // The self-test is about the machine, and runs anywhere.
  if (!self_test) examine(report, "Project", find_project);
  config::Settings settings = config::load(std::nullopt, call.overrides);
  examine(report, "Configuration", [&] {
    const std::optional<config::ConfigFile> file = config::find_file(call.overrides, directory);
    settings = config::load(file, call.overrides);
    return file ? file->name : "none, so the defaults apply";
  });
  ending.wrong_call = report.diagnoses.back().is_fault;
  if (!self_test) {
    examine(report, "JDK", [&] {
      const Jdk jdk = jvm::find_jdk(settings.run.java_home.value, call.overrides.environment);
      return fmt::format("{} in {}", jdk.version, jdk.home.string());
    });
    examine(report, "Build tool", [&] {
      const std::string& own = settings.plain.build_command.value;
      return own.empty() ? project::find_launcher(directory, root, call.overrides.environment).string() : own;
    });
    examine(report, "CI", [&] { return describe_ci(call.overrides.environment); });
    examine(report, "Sandbox", [] {
      return sandbox::can_confine_reads() ? "Landlock and seccomp"
                                          : "seccomp only: code under test can read files before Linux 5.13";
    });
  }
  examine(report, "Meter", [&] {
    const MeterInfo meter = pipeline::open_meter(settings)->info();
    return fmt::format("joules are {}: {}", by_meter(meter), meter.detail);
  });
  if (self_test)
    examine(report, "Self-test", [&] { return test_counters(settings.run.powercap_root.value, report); });

  std::vector<std::string> faults;
  for (const report::Diagnosis& each : report.diagnoses) {
    if (each.is_fault) faults.push_back(each.subject);
  }
  if (!faults.empty()) report.error = fmt::format("Mend what is at fault: {}.", join(faults, ", "));
  return ending;
}

}  // namespace joulegate::commands

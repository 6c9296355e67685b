#include "commands/generate.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "budget/campaign.hpp"
#include "commands/class_options.hpp"
#include "generator/junit/missing_methods.hpp"
#include "jvm/jdk.hpp"
#include "pipeline/generation_request.hpp"
#include "pipeline/metering.hpp"
#include "suites/replacing.hpp"
#include "support/error.hpp"

namespace joulegate::commands {
namespace {

// Before the budget is spent, not after.
void check_writable(const fs::path& file) {
  std::error_code missing;
  if (const fs::file_status status = fs::symlink_status(file, missing);
      fs::exists(status) && !fs::is_regular_file(status))
    throw UsageError(fmt::format(
        "--out: {} is a link or a folder, which a suite would replace. Move it, or name another --out.",
        file.string()));
  fs::path folder = fs::absolute(file).parent_path();
  while (!fs::exists(fs::symlink_status(folder, missing))) folder = folder.parent_path();
  if (!fs::is_directory(folder) || ::access(folder.c_str(), W_OK) != 0) {
    throw UsageError(
        fmt::format("--out: {} is not a folder that can be written. Name another.", folder.string()));
  }
}

bool is_junit_before_4_13(const fs::path& jar) {
  constexpr std::string_view prefix = "junit-4.";
  const std::string name = jar.filename();
  if (!name.starts_with(prefix)) return false;
  int minor = 0;
  std::from_chars(name.data() + prefix.size(), name.data() + name.size(), minor);
  return minor < 13;
}

TargetGroup read_targets(const GenerateOptions& options, std::vector<std::string>& warnings) {
  std::ranges::for_each(options.classes, check_class_name);
  if (options.out.empty()) throw UsageError("--out is empty. Name the folder for the tests.");
  for (const std::string& name : options.classes) check_writable(options.out / suite_path(name));
  TargetGroup group{.class_path = read_class_path("--class-path", options.class_path, warnings)};
  if (!options.base_class_path.empty())
    group.base_class_path = read_class_path("--base-class-path", options.base_class_path, warnings);
  if (options.junit == 4) {
    const bool is_old = std::ranges::any_of(group.class_path, is_junit_before_4_13);
    group.framework = is_old ? TestFramework::JUnit4Before13 : TestFramework::JUnit4;
  }
  std::set<std::string> seen;
  for (const std::string& name : options.classes) {
    if (seen.insert(name).second)
      group.classes.push_back({name, read_if_present(options.out / suite_path(name))});
  }
  return group;
}

// The other commands learn this by running the suites.
void mark_broken_suites(TargetGroup& group, const Jdk& jdk) {
  std::optional<bytecode::ClassPath> classes;
  for (TargetClass& target : group.classes) {
    if (!target.existing_suite) continue;
    if (!classes) classes.emplace(group.class_path, jdk.home);
    target.existing_suite_fails =
        generator::calls_missing_method(*target.existing_suite, target.name, *classes);
  }
}

void store(ClassResult& result, const TargetClass& target, const fs::path& file) {
  const std::optional<std::string> present = read_if_present(file);
  if (present != target.existing_suite) {
    suites::withdraw(
        result, ClassStatus::Skipped,
        suite_path(result.name).string() + " changed while joulegate ran, and was left alone; run it again");
  } else if (suites::may_replace(result, present)) {
    write_file(file, result.source);
  } else if (result.removes_suite) {
    fs::remove(file);
  }
}

void fail_if_none_loaded(const std::vector<ClassResult>& results) {
  std::string causes;
  for (const ClassResult& result : results) {
    if (result.status != ClassStatus::Failed) return;
    causes += fmt::format("\n{}: {}", result.name, result.reason);
  }
  throw JobError(
      "no class could be tested. Check the names, and that --class-path holds all that they need." + causes);
}

}  // namespace

Ending generate(const Call& call, const GenerateOptions& options) {
  return pipeline::run_reported(report::Job::Generate, call, [&](report::Report& report) {
    const config::Settings settings = config::load(config::find_file(call.overrides, "."), call.overrides);
    TargetGroup group = read_targets(options, report.warnings);
    const Jdk jdk = jvm::find_jdk(settings.run.java_home.value, call.overrides.environment);
    mark_broken_suites(group, jdk);
    const auto meter = pipeline::open_meter(settings);

    GenerationRequest request = pipeline::generation_request(settings, jdk, {group});
    request.strategy = options.strategy;
    request.wants_profile = options.profile;
    request.state_dir = settings.run.state_dir.value;
    report.budget = request.budget;
    report.grid_intensity = settings.energy.grid_intensity.value;
    report.generation = budget::generate_suites(request, *meter, call.progress);
    report.meter = meter->info();
    report.spending = {.generating = {report.generation->joules, report.generation->cpu_seconds}};

    for (ClassResult& result : report.generation->classes) {
      store(result, *std::ranges::find(group.classes, result.name, &TargetClass::name),
            options.out / suite_path(result.name));
    }
    fail_if_none_loaded(report.generation->classes);
  });
}

}  // namespace joulegate::commands

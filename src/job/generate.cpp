#include "job/generate.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "budget/campaign.hpp"
#include "job/metering.hpp"
#include "job/suites.hpp"
#include "jvm/jdk.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::job {
namespace {

// "lib/*" stands for the jars in lib.
std::vector<fs::path> expand_entry(const fs::path& entry) {
  std::error_code missing;
  if (entry.filename() != "*")
    return fs::exists(entry, missing) ? std::vector{entry} : std::vector<fs::path>{};
  std::vector<fs::path> jars;
  for (const fs::path& file : fs::directory_iterator(entry.parent_path(), missing)) {
    if (file.extension() == ".jar" || file.extension() == ".JAR") jars.push_back(file);
  }
  std::ranges::sort(jars);
  return jars;
}

// A missing entry only warns, as `java` passes over it too.
std::vector<fs::path> read_class_path(std::string_view flag, const std::string& text,
                                      std::vector<std::string>& warnings) {
  std::vector<fs::path> class_path;
  for (const std::string& entry : split(trim(text), ':')) {
    const std::vector<fs::path> found = expand_entry(fs::absolute(entry));
    if (found.empty()) warnings.push_back(fmt::format("There is nothing at {} on the class path.", entry));
    class_path.insert(class_path.end(), found.begin(), found.end());
  }
  if (class_path.empty()) {
    warnings.clear();
    throw UsageError(fmt::format(
        R"({} "{}" names nothing that exists. Give class folders and jars, with ":" between them.)", flag,
        text));
  }
  return class_path;
}

// The name becomes a path below --out, so it must not be one already.
void check_class_name(const std::string& name) {
  const bool has_empty_part = ("." + name + ".").find("..") != std::string::npos;
  if (has_empty_part || name.find_first_of("/\\*;[ \t\r\n") != std::string::npos || name.ends_with(".java") ||
      name.ends_with(".class")) {
    throw UsageError(
        fmt::format(R"(--class "{}" is not the name of a class. Write it like com.acme.Cart.)", name));
  }
}

// Before the budget is spent, not after.
void check_writable(const fs::path& out) {
  if (out.empty()) throw UsageError("--out is empty. Name the folder for the tests.");
  fs::path folder = fs::absolute(out);
  for (std::error_code missing; !fs::exists(folder, missing);) folder = folder.parent_path();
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
  check_writable(options.out);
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
  return run_reported(report::Job::Generate, call, [&](report::Report& report) {
    const config::Settings settings = config::load(config::find_file(call.overrides, "."), call.overrides);
    const TargetGroup group = read_targets(options, report.warnings);
    const Jdk jdk = jvm::find_jdk(settings.run.java_home.value, call.overrides.environment);
    const auto meter = open_meter(settings);

    GenerationRequest request = generation_request(settings, jdk, {group});
    request.without = options.without;
    request.state_dir = settings.run.state_dir.value;
    report.budget = request.budget;
    report.grid_intensity = settings.energy.grid_intensity.value;
    report.generation = budget::generate_suites(request, *meter, call.progress);
    report.meter = meter->info();
    report.spending = {.generating = {report.generation->joules, report.generation->cpu_seconds}};

    for (ClassResult& result : report.generation->classes) {
      const fs::path file = options.out / suite_path(result.name);
      if (may_replace(result, read_if_present(file))) write_file(file, result.source);
      if (result.removes_suite) fs::remove(file);
    }
    fail_if_none_loaded(report.generation->classes);
  });
}

}  // namespace joulegate::job

#include "commands/runtool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iostream>
#include <utility>

#include "budget/campaign.hpp"
#include "commands/class_options.hpp"
#include "jvm/jdk.hpp"
#include "pipeline/generation_request.hpp"
#include "pipeline/metering.hpp"
#include "suites/replacing.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::commands {
namespace {

constexpr const char* test_folder = "temp/testcases";
constexpr int contest_release = 8;

std::string next_line(std::istream& in, std::string_view expected) {
  std::string line;
  if (!std::getline(in, line))
    throw UsageError(fmt::format("the input ended before {}. Start runtool from JUGE.", expected));
  return std::string(trim(line));
}

std::optional<int> as_count(const std::string& text) {
  int count = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  return error == std::errc() && rest == text.data() + text.size() && count >= 0 ? std::optional(count)
                                                                                 : std::nullopt;
}

int next_count(std::istream& in, std::string_view expected) {
  const std::optional<int> count = as_count(next_line(in, expected));
  if (!count) throw UsageError(fmt::format("{} is not a whole number. Start runtool from JUGE.", expected));
  return *count;
}

TargetGroup read_benchmark(std::istream& in, std::vector<std::string>& warnings) {
  if (next_line(in, "BENCHMARK") != "BENCHMARK")
    throw UsageError("the input does not begin with BENCHMARK. Start runtool from JUGE.");
  next_line(in, "the source folder");
  std::string class_path = next_line(in, "the class folder");
  for (int entries = next_count(in, "the length of the class path"); entries > 0; --entries)
    class_path += ":" + next_line(in, "the end of the class path");
  return {.class_path = read_class_path("the class path", class_path, warnings),
          .framework = TestFramework::JUnit4Before13,
          .java_release = contest_release};
}

// The contest counts wall time. It scales the score down beyond the budget, and gives up at twice that, so
// the least that yields a suite is worth an overrun.
double seconds_for(int budget) {
  constexpr double least_for_a_suite = 3;
  constexpr double usual_share = 0.85;
  constexpr double largest_share = 1.7;
  return std::max(usual_share * budget, std::min(largest_share * budget, least_for_a_suite));
}

}  // namespace

Ending runtool(const Call& call, std::istream& in, std::ostream& out) {
  return pipeline::run_guarded(report::Job::RunTool, [&](report::Report& report) {
    const config::Settings settings = config::load(std::nullopt, call.overrides);
    const Jdk jdk = jvm::find_jdk(settings.run.java_home.value, call.overrides.environment);
    const auto meter = pipeline::open_meter(settings);
    GenerationRequest request =
        pipeline::generation_request(settings, jdk, {read_benchmark(in, report.warnings)});
    int classes = next_count(in, "the number of classes");
    out << "READY\n" << std::flush;

    // A budget comes before every class, or once before all.
    for (std::optional<int> budget; classes > 0; --classes) {
      std::string name = next_line(in, "the next class");
      if (as_count(name)) budget = as_count(std::exchange(name, next_line(in, "the next class")));
      if (!budget) throw UsageError("a class came before any budget. Start runtool from JUGE.");
      try {
        check_class_name(name);
        const fs::path file = test_folder / suite_path(name);
        request.groups[0].classes = {{name}};
        request.budget = {Budget::Unit::CpuSeconds, seconds_for(*budget)};
        request.wall_seconds = request.budget.amount;
        ClassResult result = budget::generate_suites(request, *meter, call.progress).classes.at(0);
        if (suites::may_replace(result, read_if_present(file))) write_file(file, result.source);
        call.progress(fmt::format("{}: {} tests, as {}", name, result.tests, result.reason));
      } catch (const std::runtime_error& error) {
        call.progress(fmt::format("warning: {}: {}", name, error.what()));  // the next class may still score
      }
      out << "READY\n" << std::flush;
    }
  });
}

}  // namespace joulegate::commands

// Where each part of a Report stands in report.json, for writing and for reading it again.
#pragma once

#include "report/json.hpp"
#include "report/json_values.hpp"

namespace joulegate::report {

// The value of an optional part, which reading has to make first.
template <typename Part>
Part& made(std::optional<Part>& part) {
  return part ? *part : part.emplace(Part{});
}

template <typename Io>
void map_verdict(Io& io, Report& report) {
  int format = format_version;
  Result result = report.result();
  std::vector<std::string> reasons = report.all_reasons();
  std::vector<std::string> warnings = report.all_warnings();
  io("format", format);
  io.require(format == format_version, "format", "one that this version knows");
  io("verdict", result);
  io("reasons", reasons);
  io.require(reasons.empty() == (result == Result::Pass), "reasons", "in line with the verdict");
  io.if_set("warnings", warnings);
  if constexpr (Io::is_reading) {
    if (result == Result::Error) report.error = reasons.front();
    report.verdict.reasons.assign(reasons.begin() + (report.error ? 1 : 0), reasons.end());
    report.warnings = std::move(warnings);
  }
}

struct ClassDifference {
  std::string class_name;
  Difference difference;
};

void map_fields(auto& io, ClassDifference& each) {
  io("class", each.class_name);
  io("input", each.difference.code);
  io("base", each.difference.was);
  io("head", each.difference.now);
}

template <typename Io>
void map_generation(Io& io, GenerationResult& generation) {
  io("classes", generation.classes);
  std::vector<ClassDifference> differences;
  for (const ClassResult& result : generation.classes) {
    for (const Difference& each : result.differences) differences.push_back({result.name, each});
  }
  io.if_set("differences", differences);
  io("generation.joules", generation.joules);
  io("generation.cpu_seconds", generation.cpu_seconds);
  if constexpr (Io::is_reading) {
    std::map<std::string, std::vector<Difference>> by_class;
    for (const auto& [name, difference] : differences) by_class[name].push_back(difference);
    for (ClassResult& result : generation.classes)
      result.differences = std::exchange(by_class[result.name], {});
  }
}

template <typename Io>
void map_run(Io& io, const std::string& name, const std::string& coverage_name, SuiteRun& run) {
  constexpr int most_tests = 200'000;  // of one status in one run
  for (const auto& [word, status] :
       {std::pair(".passed", TestStatus::Passed), std::pair(".failed", TestStatus::Failed),
        std::pair(".skipped", TestStatus::Skipped)}) {
    int count = 0;
    for (const TestResult& test : run.tests)
      count += (test.failed() ? TestStatus::Failed : test.status) == status ? 1 : 0;
    io("tests." + name + word, count);
    io.require(count <= most_tests, "tests." + name + word, "a whole number in range");
    if constexpr (Io::is_reading) run.tests.insert(run.tests.end(), count, {.status = status});
  }
  io.if_set("coverage." + coverage_name, run.coverage);
  io.if_set("energy." + name + "_joules", run.joules);
  if (io.has("energy." + name + "_source", run.joules && name != "generated"))
    io("energy." + name + "_source", run.source);
  io.if_set("tests." + name + ".reused", run.reused_tests);
}

template <typename Io>
void map_measurement(Io& io, Measurement& measurement) {
  bool is_judged = measurement.is_judged();
  io("energy.judged", is_judged);
  if (io.has("tests.base", measurement.base.has_value())) map_run(io, "base", "base", made(measurement.base));
  map_run(io, "head", "head", measurement.head);
  if (io.has("tests.generated", measurement.generated.has_value()))
    map_run(io, "generated", "head_with_generated", made(measurement.generated));
  io.if_set("energy.change", measurement.change);
  io.if_set("energy.counted", measurement.counted);
  io.if_set("energy.repeated_statements", measurement.statements);
  if (io.has("energy.calls", true)) io("energy.calls", measurement.calls);
  io.if_set("energy.round_trips", measurement.round_trips);
  io.if_set("energy.steep_methods", measurement.steep);
  io.if_set("energy.parts", measurement.parts);
  io.if_set("energy.methods", measurement.methods);
  io.if_set("energy.unmeasured", measurement.unmeasured);
  io.if_set("energy.lost_tests", measurement.lost_tests);
  io.if_set("energy.not_compared", measurement.not_compared);
  if constexpr (Io::is_reading) measurement.is_same_code = is_judged && !measurement.change;
}

void map_expense(auto& io, const std::string& path, Expense& expense, double grid_intensity) {
  io(path + ".joules", expense.joules);
  io(path + ".cpu_seconds", expense.cpu_seconds);
  io.write_only(path + ".watt_hours", watt_hours(expense.joules));
  io.write_only(path + ".grams_co2e", grams_co2e(expense.joules, grid_intensity));
}

template <typename Io>
void map_fields(Io& io, Report& report) {
  map_verdict(io, report);
  io.if_set("notes", report.notes);
  io.if_set("informational", report.informational);
  io.if_set("project", report.project);
  io.if_set("pull_request", report.pull_request);
  io.if_set("commits", report.commits);
  io.if_set("meter", report.meter);
  if (report.meter) io("meter.grid_intensity", report.grid_intensity);
  io.if_set("budget", report.budget);
  if (io.has("generation", report.generation && report.job != Job::Changes))
    map_generation(io, made(report.generation));

  std::vector<BehaviourChange> changes = report.behaviour_changes();
  if (io.has("behaviour_changes", report.measurement || !changes.empty())) io("behaviour_changes", changes);
  if constexpr (Io::is_reading) report.verdict.behaviour_changes = std::move(changes);
  if (io.has("tests", report.measurement.has_value())) {
    Measurement& measurement = made(report.measurement);
    if constexpr (Io::is_reading) measurement.meter = report.meter.value_or(MeterInfo{});
    map_measurement(io, measurement);
    io.if_set("coverage.uncovered", report.uncovered);
    io("limits", report.limits);
    io.if_set("limits.unchecked", report.verdict.unchecked_limits);
  } else if (report.job == Job::Check) {
    io.write_only("energy.judged", !report.error);
    if (report.error)
      io.write_only("energy.not_compared", "Energy was not compared: the job could not finish.");
  }
  io.if_set("energy.to_accept", report.verdict.acceptances);
  io.if_set("patch.files", report.patch.files);
  io.if_set("patch.examples", report.patch.examples);
  if (io.has("patch.commit", !report.patch.commit.empty()))
    map_commit(io, "patch.commit", report.patch.commit);
  if (io.has("spent", report.spending.has_value())) {
    Spending& spending = made(report.spending);
    map_expense(io, "spent.building", spending.building, report.grid_intensity);
    map_expense(io, "spent.generating", spending.generating, report.grid_intensity);
    map_expense(io, "spent.measuring", spending.measuring, report.grid_intensity);
  }
  if (report.command) {
    map_expense(io, "command", report.command->expense, report.grid_intensity);
    io.write_only("command.exit_code", report.command->exit_code);
  }
}

}  // namespace joulegate::report

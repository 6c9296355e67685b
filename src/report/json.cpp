#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "report/json_parts.hpp"
#include "report/words.hpp"

namespace joulegate::report {
namespace {

using Json = nlohmann::ordered_json;

void put_unless_empty(Json& object, const char* key, Json value) {
  if (!value.empty()) object[key] = std::move(value);
}

Json changes_json(const Report& report) {
  Json changes = Json::array();
  for (const ClassChange& change : *report.changes) {
    Json entry = {{"name", change.name}, {"module", change.module}, {"kind", name_of(change.kind)}};
    if (change.kind == ChangeKind::Renamed) entry["old_name"] = change.old_name;
    if (!change.source.empty()) entry["source"] = change.source.string();
    entry["methods"] = Json::array();
    for (const MethodChange& method : change.methods) {
      entry["methods"].push_back({{"signature", method.signature}, {"kind", name_of(method.kind)}});
    }
    if (const BudgetShare* share = report.share_of(change.name)) {
      entry["complexity"] = share->complexity;
      entry["branches"] = share->branches;
      entry["budget"] = share->amount;
    }
    changes.push_back(std::move(entry));
  }
  return changes;
}

Json classes_json(const GenerationResult& generation) {
  Json classes = Json::array();
  for (const ClassResult& result : generation.classes) {
    classes.push_back({{"name", result.name},
                       {"status", name_of(result.status)},
                       {"reason", result.reason},
                       {"tests", result.tests},
                       {"new_tests", result.new_tests},
                       {"evaluations", result.evaluations},
                       {"joules", result.joules},
                       {"search_cpu_seconds", result.search_cpu_seconds}});
  }
  return classes;
}

Json differences_json(const GenerationResult& generation) {
  Json differences = Json::array();
  for (const ClassResult& result : generation.classes) {
    for (const Difference& each : result.differences) {
      differences.push_back(
          {{"class", result.name}, {"input", each.code}, {"base", each.was}, {"head", each.now}});
    }
  }
  return differences;
}

Json behaviour_json(const Report& report) {
  Json changes = Json::array();
  for (const BehaviourChange& change : report.behaviour_changes()) {
    changes.push_back({{"class", change.class_name},
                       {"test", change.test},
                       {"was", change.was},
                       {"now", change.now},
                       {"fails_gate", change.fails_gate}});
    if (!change.call.empty()) changes.back()["call"] = change.call;
    if (!change.repair.empty()) changes.back()["repair"] = change.repair;
  }
  return changes;
}

Json tests_json(const SuiteRun& run) {
  int passed = 0;
  int failed = 0;
  int skipped = 0;
  for (const TestResult& test : run.tests) {
    ++(test.failed() ? failed : test.status == TestStatus::Passed ? passed : skipped);
  }
  return {{"passed", passed}, {"failed", failed}, {"skipped", skipped}};
}

Json coverage_json(const Coverage& coverage) {
  Json json = counts_json(coverage.line, coverage.branch);
  for (const auto& [name, counts] : coverage.classes)
    json["classes"][name] = counts_json(counts.line, counts.branch);
  if (coverage.changed_line.total == 0) return json;
  json["changed_lines"] = {{"covered", coverage.changed_line.covered},
                           {"total", coverage.changed_line.total},
                           {"missed", coverage.missed_lines}};
  return json;
}

Json comparison_json(const EnergyChange& change) {
  Json scope = {{"kind", name_of(change.scope.kind)}, {"classes", change.scope.classes}};
  if (!change.scope.name.empty()) scope["name"] = change.scope.name;
  if (!change.scope.module.empty()) scope["module"] = change.scope.module;
  Json json = {{"ratio", change.ratio},
               {"low", change.low},
               {"high", change.high},
               {"pairs", change.pairs},
               {"outcome", name_of(change.outcome)},
               {"tests", change.tests},
               {"base_joules", change.base_joules},
               {"first_run", change.first_run},
               {"scope", scope}};
  if (change.max_increase) json["max_increase"] = *change.max_increase;
  if (change.least_floor > 0) json["least_floor"] = change.least_floor;
  return json;
}

Json method_json(const MethodCost& method) {
  Json json = {{"name", method.name},
               {"delta_joules", method.delta_joules()},
               {"base_joules", method.base_joules},
               {"head_joules", method.head_joules}};
  if (!method.file.empty()) json["file"] = method.file;
  if (method.line > 0) json["line"] = method.line;
  if (!method.base_work || !method.head_work) return json;
  json["bytecodes"] = {{"base", method.base_work->bytecodes}, {"head", method.head_work->bytecodes}};
  json["allocated_bytes"] = {{"base", method.base_work->allocated_bytes},
                             {"head", method.head_work->allocated_bytes}};
  return json;
}

Json limits_json(const Limits& limits) {
  Json json = {{"max_increase", limits.max_increase}, {"min_increase", limits.min_increase}};
  for (const Acceptance& entry : limits.accepted)
    json["accepted"].push_back({{"scope", entry.scope}, {"up_to", entry.up_to}, {"reason", entry.reason}});
  return json;
}

Json expense_json(const Expense& expense, double grid_intensity) {
  return {{"joules", expense.joules},
          {"cpu_seconds", expense.cpu_seconds},
          {"watt_hours", watt_hours(expense.joules)},
          {"grams_co2e", grams_co2e(expense.joules, grid_intensity)}};
}

void put_measurement(Json& json, const Measurement& measurement) {
  Json tests;
  Json coverage;
  Json energy = {{"judged", measurement.is_judged()}};
  const auto put_run = [&](const SuiteRun& run, const std::string& name, const char* coverage_name) {
    tests[name] = tests_json(run);
    if (run.coverage) coverage[coverage_name] = coverage_json(*run.coverage);
    if (run.joules) energy[name + "_joules"] = *run.joules;
  };
  if (measurement.base) put_run(*measurement.base, "base", "base");
  put_run(measurement.head, "head", "head");
  if (measurement.generated) put_run(*measurement.generated, "generated", "head_with_generated");
  if (measurement.change) energy["change"] = comparison_json(*measurement.change);
  for (const EnergyChange& part : measurement.parts) energy["parts"].push_back(comparison_json(part));
  for (const MethodCost& method : measurement.methods) energy["methods"].push_back(method_json(method));
  for (const UnmeasuredTest& test : measurement.unmeasured)
    energy["unmeasured"].push_back({{"class", test.test_class}, {"reason", test.reason}});
  put_unless_empty(energy, "lost_tests", measurement.lost_tests);
  if (!measurement.not_compared.empty()) energy["not_compared"] = measurement.not_compared;
  json["tests"] = std::move(tests);
  put_unless_empty(json, "coverage", std::move(coverage));
  json["energy"] = std::move(energy);
}

}  // namespace

std::string to_json(const Report& report) {
  Json json = {
      {"format", format_version}, {"verdict", name_of(report.result())}, {"reasons", report.all_reasons()}};
  put_unless_empty(json, "warnings", report.all_warnings());
  put_unless_empty(json, "notes", report.notes);
  if (report.informational) json["informational"] = true;
  if (!report.project.empty()) json["project"] = report.project;
  if (report.pull_request)
    json["pull_request"] = {{"number", report.pull_request->number}, {"head", report.pull_request->head}};
  if (report.commits) json["commits"] = {{"base", report.commits->base}, {"head", report.commits->head}};
  if (report.meter)
    json["meter"] = {{"kind", name_of(report.meter->kind)},
                     {"detail", report.meter->detail},
                     {"grid_intensity", report.grid_intensity}};
  if (report.budget)
    json["budget"] = {{"unit", name_of(report.budget->unit)}, {"amount", report.budget->amount}};
  if (report.changes) json["changes"] = changes_json(report);
  if (report.generation && report.job != Job::Changes) {
    json["classes"] = classes_json(*report.generation);
    put_unless_empty(json, "differences", differences_json(*report.generation));
    json["generation"] = {{"joules", report.generation->joules},
                          {"cpu_seconds", report.generation->cpu_seconds}};
    put_profile(json, *report.generation);
  }
  if (report.night) put_night(json, *report.night);
  if (report.study) put_study(json, *report.study);
  if (report.test_costs) put_test_costs(json, *report.test_costs);
  if (report.measurement || !report.behaviour_changes().empty())
    json["behaviour_changes"] = behaviour_json(report);
  if (report.measurement) {
    put_measurement(json, *report.measurement);
    json["limits"] = limits_json(report.limits);
    put_unless_empty(json["limits"], "unchecked", report.verdict.unchecked_limits);
  } else if (report.job == Job::Check) {
    json["energy"]["judged"] = !report.error;
    if (report.error) json["energy"]["not_compared"] = "Energy was not compared: the job could not finish.";
  }
  if (report.patch.files > 0) json["patch"]["files"] = report.patch.files;
  if (!report.patch.commit.empty()) json["patch"]["commit"] = report.patch.commit;
  for (const Acceptance& entry : report.verdict.acceptances)
    json["energy"]["to_accept"].push_back({{"scope", entry.scope}, {"up_to", entry.up_to}});
  if (report.spending) {
    json["spent"] = {{"building", expense_json(report.spending->building, report.grid_intensity)},
                     {"generating", expense_json(report.spending->generating, report.grid_intensity)},
                     {"measuring", expense_json(report.spending->measuring, report.grid_intensity)}};
  }
  if (report.command) {
    json["command"] = expense_json(report.command->expense, report.grid_intensity);
    json["command"]["exit_code"] = report.command->exit_code;
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace joulegate::report

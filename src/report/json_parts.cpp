#include "report/json_parts.hpp"

#include "report/cost_sections.hpp"
#include "report/json_values.hpp"
#include "report/words.hpp"

namespace joulegate::report {
namespace {

using Json = nlohmann::ordered_json;

Json coverage_json(const Counts& counts) { return JsonWriter::json_of(counts); }

Json effect_json(const Effect& effect) { return {{"p", effect.p_value}, {"a12", effect.a12}}; }

Json totals_json(const TestTotals& totals) {
  return {{"tests", totals.tests},
          {"joules", totals.joules},
          {"complexity", totals.complexity},
          {"coverage", coverage_json(totals.coverage)}};
}

}  // namespace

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

void put_night(Json& json, const Night& night) {
  json["commits"]["head"] = night.commit;
  if (night.shard.count > 1) json["shard"] = {{"index", night.shard.index}, {"count", night.shard.count}};
  json["coverage"] = {{"head", coverage_json(night.committed)},
                      {"head_with_generated", coverage_json(night.offered)}};
  if (const std::optional<double> joules = night.joules()) json["energy"]["head_joules"] = *joules;
  if (!night.steep.empty()) json["energy"]["steep_methods"] = JsonWriter::json_of(night.steep);
  json["suites"] = Json::array();
  for (const SuiteEdit& edit : night.edits) {
    json["suites"].push_back({{"file", edit.file.path.string()},
                              {"module", edit.target.module},
                              {"class", edit.target.name},
                              {"repair", edit.is_repair},
                              {"new_tests", edit.new_tests},
                              {"branches_gained", edit.branches},
                              {"lines_gained", edit.lines}});
  }
  for (const TrendPoint& point : night.trend) {
    json["history"].push_back({{"date", point.date},
                               {"commit", point.commit},
                               {"head", coverage_json(point.committed)},
                               {"head_with_generated", coverage_json(point.offered)},
                               {"meter", name_of(point.meter)}});
    if (point.joules) json["history"].back()["head_joules"] = *point.joules;
  }
}

void put_study(Json& json, const Study& study) {
  Json& part = json["comparison"] = {
      {"runs", study.trials.size()}, {"algorithms", Json::array()}, {"pairs", Json::array()}};
  for (const Algorithm algorithm : study.algorithms) part["algorithms"].push_back(name_of(algorithm));
  for (const Duel& duel : study.duels) {
    part["pairs"].push_back({{"class", duel.class_name},
                             {"first", name_of(duel.first)},
                             {"second", name_of(duel.second)},
                             {"coverage", effect_json(duel.coverage)},
                             {"energy", effect_json(duel.energy)}});
  }
}

void put_test_costs(Json& json, const TestCosts& test_costs) {
  Json& part = json["comparison"] = {{"hand_written", totals_json(totals_of(test_costs, false))},
                                     {"generated", totals_json(totals_of(test_costs, true))},
                                     {"together", coverage_json(covered_together(test_costs))}};
  for (const TestCost& test : test_costs.tests) {
    part["test_classes"].push_back({{"name", test.name},
                                    {"generated", test.is_generated},
                                    {"tests", test.tests},
                                    {"joules", test.joules},
                                    {"complexity", test.complexity},
                                    {"lines_alone", test.lines_alone},
                                    {"branches_alone", test.branches_alone}});
  }
  for (const CoverageByAuthor& each : test_costs.classes) {
    part["classes"].push_back({{"name", each.name},
                               {"complexity", each.complexity},
                               {"hand_written", coverage_json(each.hand_written)},
                               {"generated", coverage_json(each.generated)}});
  }
}

void put_profile(Json& json, const GenerationResult& generation) {
  for (const auto& [name, joules] : phase_rows(generation))
    json["profile"]["phases"].push_back({{"name", name}, {"joules", joules}});
  for (const auto& [name, joules] : method_rows(generation))
    json["profile"]["methods"].push_back({{"name", name}, {"joules", joules}});
}

}  // namespace joulegate::report

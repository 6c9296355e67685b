#include "nightly/shard_result.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "nightly/codec.hpp"
#include "nightly/shards.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::nightly {
namespace {

constexpr int format_version = 1;
constexpr std::uintmax_t most_bytes = 1 << 30;

Json content_json(const std::optional<std::string>& content) {
  return content ? bytes_json(*content) : Json();
}

std::optional<std::string> read_content(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(read_bytes(json));
}

Json expense_json(double joules, double cpu_seconds) { return {joules, cpu_seconds}; }
Expense read_expense(const Json& json) { return {json.at(0), json.at(1)}; }

Json edit_json(const SuiteEdit& edit) {
  return {{"path", bytes_json(edit.file.path.native())},
          {"old", content_json(edit.file.old_content)},
          {"new", content_json(edit.file.new_content)},
          {"module", edit.target.module},
          {"class", edit.target.name},
          {"is_repair", edit.is_repair},
          {"new_tests", edit.new_tests},
          {"branches", edit.branches},
          {"lines", edit.lines}};
}

SuiteEdit read_edit(const Json& json) {
  return {{read_bytes(json.at("path")), read_content(json.at("old")), read_content(json.at("new"))},
          {json.at("module"), json.at("class")},
          json.at("is_repair"),
          json.at("new_tests"),
          json.at("branches"),
          json.at("lines")};
}

bool touches_only_a_suite(const FileEdit& edit) {
  const auto is_ours = [](const std::optional<std::string>& content) {
    return !content || is_generated_suite(*content);
  };
  const auto leads_astray = [](const fs::path& part) { return part == ".." || part == ".git"; };
  return edit.path.is_relative() && std::ranges::none_of(edit.path, leads_astray) &&
         edit.path.native().find('\0') == std::string::npos &&
         edit.path.native().ends_with(std::string(suite_suffix) + ".java") && is_ours(edit.old_content) &&
         is_ours(edit.new_content);
}

ShardResult from_json(const Json& json) {
  const Expense generating = read_expense(json.at("generating"));
  ShardResult shard_result{.project = json.at("project"),
                           .night = {.commit = json.at("commit"),
                                     .shard = {json.at("shard"), json.at("shards")},
                                     .split = json.at("split"),
                                     .committed = read_counts(json.at("committed")),
                                     .offered = read_counts(json.at("offered")),
                                     .is_whole = json.at("is_whole"),
                                     .module_joules = json.at("module_joules")},
                           .generation = {{}, generating.joules, generating.cpu_seconds, json.at("warnings")},
                           .budget = {read_enum<Budget::Unit>(json.at("unit")), json.at("budget")},
                           .meter = {read_enum<MeterKind>(json.at("meter")), json.at("meter_detail")},
                           .building = read_expense(json.at("building")),
                           .measuring = read_expense(json.at("measuring")),
                           .journal = json.at("journal")};
  for (const Json& result : json.at("classes"))
    shard_result.generation.classes.push_back(read_result(result));
  for (const Json& edit : json.at("edits")) shard_result.night.edits.push_back(read_edit(edit));
  for (const Json& call : json.value("steep", Json::array()))
    shard_result.night.steep.push_back(read_call(call));
  return shard_result;
}

void require_all_shards(const std::vector<ShardResult>& shard_results) {
  const ShardResult& first = shard_results.front();
  std::vector<int> copies(first.night.shard.count);
  for (const ShardResult& shard_result : shard_results) {
    const Night& night = shard_result.night;
    if (night.commit != first.night.commit || shard_result.project != first.project ||
        night.shard.count != first.night.shard.count)
      throw JobError(
          "the shards are of different commits, projects or counts. Give merge the folders of one run.");
    if (night.split != first.night.split)
      throw JobError(
          "the shards have split the classes differently. Run them all with the same JDK and settings.");
    if (++copies[night.shard.index - 1] > 1)
      throw JobError(fmt::format("shard {} is there twice. Give merge each folder once.", night.shard.index));
  }
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    if (copies[i] == 0) missing.push_back(fmt::format("{}/{}", i + 1, copies.size()));
  }
  if (!missing.empty()) {
    throw JobError(fmt::format(
        "shard {} is missing, so nothing was merged. Run it, and give merge its report folder too.",
        some_of(missing)));
  }
}

template <typename Item>
void append(std::vector<Item>& all, std::vector<Item>& more) {
  std::ranges::move(more, std::back_inserter(all));
}

void add(auto& sum, const auto& part) {
  sum.joules += part.joules;
  sum.cpu_seconds += part.cpu_seconds;
}

}  // namespace

void write_shard_result(const ShardResult& shard_result, const fs::path& folder) {
  const Night& night = shard_result.night;
  Json json = {
      {"format", format_version},
      {"project", shard_result.project},
      {"commit", night.commit},
      {"shard", night.shard.index},
      {"shards", night.shard.count},
      {"split", night.split},
      {"committed", counts_json(night.committed)},
      {"offered", counts_json(night.offered)},
      {"is_whole", night.is_whole},
      {"module_joules", night.module_joules},
      {"unit", shard_result.budget.unit},
      {"budget", shard_result.budget.amount},
      {"meter", shard_result.meter.kind},
      {"meter_detail", shard_result.meter.detail},
      {"building", expense_json(shard_result.building.joules, shard_result.building.cpu_seconds)},
      {"generating", expense_json(shard_result.generation.joules, shard_result.generation.cpu_seconds)},
      {"measuring", expense_json(shard_result.measuring.joules, shard_result.measuring.cpu_seconds)},
      {"warnings", shard_result.generation.warnings},
      {"journal", shard_result.journal},
      {"classes", Json::array()},
      {"edits", Json::array()}};
  for (const ClassResult& result : shard_result.generation.classes)
    json["classes"].push_back(result_json(result));
  for (const SuiteEdit& edit : night.edits) json["edits"].push_back(edit_json(edit));
  for (const CostlyCall& call : night.steep) json["steep"].push_back(call_json(call));
  write_file(folder / shard_file, dump(json));
}

ShardResult read_shard_result(const fs::path& folder) {
  const fs::path file = folder / shard_file;
  const auto refusal = [&](std::string_view cause) {
    return JobError(fmt::format("{} {}. Give merge the report folders of `regenerate` runs that finished.",
                                file.string(), cause));
  };
  if (!fs::is_regular_file(file)) throw refusal("is missing");
  if (fs::file_size(file) > most_bytes) throw refusal("is larger than 1 GiB");
  try {
    const Json json = Json::parse(read_file(file));
    if (json.at("format") != format_version) throw refusal("is from another version of joulegate");
    ShardResult shard_result = from_json(json);
    const auto [index, count] = shard_result.night.shard;
    if (index < 1 || index > count || count > most_shards || !is_commit_id(shard_result.night.commit))
      throw refusal("is damaged");
    if (!std::ranges::all_of(shard_result.night.edits, touches_only_a_suite, &SuiteEdit::file))
      throw refusal("would write a file that is no generated suite");
    return shard_result;
  } catch (const Json::exception&) {
    throw refusal("is damaged");
  }
}

ShardResult join_shard_results(std::vector<ShardResult> shard_results) {
  require_all_shards(shard_results);
  ShardResult all{.project = shard_results[0].project,
                  .night = {.commit = shard_results[0].night.commit, .split = shard_results[0].night.split},
                  .budget = shard_results[0].budget,
                  .meter = shard_results[0].meter};
  for (ShardResult& shard_result : shard_results) {
    all.night.committed += shard_result.night.committed;
    all.night.offered += shard_result.night.offered;
    all.night.is_whole &= shard_result.night.is_whole;
    // Several shards run one module's tests, and noise mostly adds energy.
    for (const auto& [module, joules] : shard_result.night.module_joules) {
      double& least = all.night.module_joules.try_emplace(module, joules).first->second;
      least = std::min(least, joules);
    }
    if (shard_result.meter.kind == MeterKind::Estimate) all.meter = shard_result.meter;
    append(all.night.edits, shard_result.night.edits);
    append(all.night.steep, shard_result.night.steep);
    append(all.generation.classes, shard_result.generation.classes);
    append(all.generation.warnings, shard_result.generation.warnings);
    add(all.generation, shard_result.generation);
    all.journal.merge(shard_result.journal);
    add(all.building, shard_result.building);
    add(all.measuring, shard_result.measuring);
  }
  std::ranges::stable_sort(all.generation.classes, {}, &ClassResult::name);
  sort_steepest_first(all.night.steep);
  std::ranges::sort(all.night.edits, {}, [](const SuiteEdit& edit) { return edit.file.path; });
  return all;
}

}  // namespace joulegate::nightly

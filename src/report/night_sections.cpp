#include "report/night_sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "report/offer_sections.hpp"
#include "report/words.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

constexpr std::ptrdiff_t most_nights = 30;

Table edits_table(const std::vector<SuiteEdit>& edits) {
  const auto added = [](int count) { return count > 0 ? fmt::format("+{}", count) : ""; };
  Table table{{{"Class", Code}, {"Suite"}, {"Tests", Number}, {"Branches", Number}, {"Lines", Number}}};
  for (const SuiteEdit& edit : edits) {
    const char* kind = !edit.file.new_content  ? "removed"
                       : edit.is_repair        ? "repaired"
                       : edit.file.old_content ? "extended"
                                               : "new";
    table.rows.push_back(
        {edit.target.name, kind, added(edit.new_tests), added(edit.branches), added(edit.lines)});
  }
  return table;
}

}  // namespace

void sort_best_first(std::vector<SuiteEdit>& edits) {
  std::ranges::stable_sort(edits, std::greater{}, [](const SuiteEdit& edit) {
    return std::tuple(edit.is_repair, edit.branches, edit.lines);
  });
}

Section night_section(const Report& report) {
  Section section;
  if (!report.night) return section;
  const Night& night = *report.night;
  Table table{{{""}, {"Committed", Number}, {"With the new tests", Number}}};
  if (night.committed.line.total > 0) {
    table.rows.push_back(
        {"Line coverage", coverage_text(night.committed.line), coverage_text(night.offered.line)});
    table.rows.push_back(
        {"Branch coverage", coverage_text(night.committed.branch), coverage_text(night.offered.branch)});
  }
  if (const std::optional<double> joules = night.joules(); joules && *joules > 0 && report.meter)
    table.rows.push_back({"Energy of one run, " + by_meter(*report.meter), joules_text(*joules), ""});
  add(section, std::move(table));
  std::vector<SuiteEdit> edits = night.edits;
  sort_best_first(edits);
  add(section, edits_table(edits));
  return section;
}

Section idle_classes_section(const Report& report) {
  Section section{.title = "Classes without a new suite", .is_detail = true};
  if (!report.night || !report.generation) return section;
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const ClassResult& result : report.generation->classes) {
    if (result.status != ClassStatus::Generated && result.status != ClassStatus::Refreshed)
      by_reason[result.reason].push_back(result.name);
  }
  Table table{{{"Classes", Number}, {"Such as", Code}, {"Reason"}}};
  for (const auto& [reason, names] : by_reason)
    table.rows.push_back({std::to_string(names.size()), names[0], reason});
  add(section, std::move(table));
  return section;
}

Section trend_section(const Report& report) {
  Section section{.title = "History of the committed tests", .is_detail = true};
  if (!report.night || report.night->trend.size() < 2) return section;
  Table table{
      {{"Date"}, {"Commit", Code}, {"Lines", Number}, {"Branches", Number}, {"Energy", Number}, {"Meter"}}};
  for (const TrendPoint& point : report.night->trend | std::views::reverse | std::views::take(most_nights)) {
    table.rows.push_back({point.date, point.commit.substr(0, 12), coverage_text(point.committed.line),
                          coverage_text(point.committed.branch),
                          point.joules ? joules_text(*point.joules) : "", name_of(point.meter)});
  }
  add(section, std::move(table));
  return section;
}

Document proposal_outline(const Report& report, const std::vector<SuiteEdit>& edits, std::size_t waiting) {
  SuiteEdit sum;
  for (const SuiteEdit& edit : edits) {
    sum.new_tests += edit.new_tests;
    sum.branches += edit.branches;
    sum.lines += edit.lines;
  }
  Section files;
  add(files, edits_table(edits));
  if (waiting > 0)
    add(files, fmt::format("Left for the next pull request: {}.", count_text(waiting, "file")));
  add(files,
      "These tests record what the code does now, which may not be what it should do. Delete those that you "
      "do "
      "not want: they will not come back. Closing this pull request declines its suites until their classes "
      "change.");
  Report part;
  part.generation.emplace();
  for (const ClassResult& result : report.generation->classes) {
    const auto is_its = [&](const SuiteEdit& edit) { return edit.target.name == result.name; };
    if (std::ranges::any_of(edits, is_its)) part.generation->classes.push_back(result);
  }
  Document document{
      Result::Pass,
      fmt::format("{} in {}", count_text(sum.new_tests, "new test"), count_text(edits.size(), "file")),
      fmt::format("They add {} and {} to the coverage.", count_text(sum.branches, "branch"),
                  count_text(sum.lines, "line"))};
  if (Section behaviour = behaviour_section(part); !behaviour.blocks.empty())
    document.sections.push_back(std::move(behaviour));
  document.sections.push_back(std::move(files));
  return document;
}

}  // namespace joulegate::report

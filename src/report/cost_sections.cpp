#include "report/cost_sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "report/words.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

constexpr std::ptrdiff_t most_cost_rows = 15;

std::vector<ProfileRow> rows_of(const std::map<std::string, double>& seconds,
                                const GenerationResult& generation) {
  std::vector<ProfileRow> rows;
  for (const auto& [name, spent] : seconds) {
    if (spent > 0 && generation.cpu_seconds > 0)
      rows.push_back({name, generation.joules * spent / generation.cpu_seconds});
  }
  std::ranges::stable_sort(rows, std::greater{}, &ProfileRow::joules);
  return rows;
}

Table profile_table(Column first, const std::vector<ProfileRow>& rows, double total) {
  Table table{{std::move(first), {"Energy", Number}, {"Share", Number}}};
  for (const ProfileRow& row : rows | std::views::take(most_cost_rows))
    table.rows.push_back({row.name, joules_text(row.joules), percent_text(row.joules / total)});
  return table;
}

}  // namespace

std::vector<ProfileRow> phase_rows(const GenerationResult& generation) {
  std::map<std::string, double> phases = generation.profile.phases;
  double rest = generation.cpu_seconds;
  for (const auto& [name, seconds] : phases) rest -= seconds;
  if (!phases.empty()) phases["planning, messages and lost workers"] = rest;
  return rows_of(phases, generation);
}

std::vector<ProfileRow> method_rows(const GenerationResult& generation) {
  return rows_of(generation.profile.methods, generation);
}

Section profile_section(const Report& report) {
  Section section{"Where the joules of generation went"};
  if (!report.generation) return section;
  const GenerationResult& generation = *report.generation;
  add(section, profile_table({"Phase"}, phase_rows(generation), generation.joules));
  add(section, profile_table({"Method under test", Code}, method_rows(generation), generation.joules));
  return section;
}

TestTotals totals_of(const TestCosts& test_costs, bool is_generated) {
  TestTotals totals;
  for (const TestCost& test : test_costs.tests) {
    if (test.is_generated != is_generated) continue;
    totals.tests += test.tests;
    totals.joules += test.joules;
    totals.complexity += (test.complexity - totals.complexity) / ++totals.classes;
  }
  for (const CoverageByAuthor& each : test_costs.classes)
    totals.coverage += is_generated ? each.generated : each.hand_written;
  return totals;
}

Counts covered_together(const TestCosts& test_costs) {
  Counts together;
  for (const CoverageByAuthor& each : test_costs.classes) together += each.together;
  return together;
}

std::vector<Section> test_costs_sections(const TestCosts& test_costs, const MeterInfo& meter) {
  const TestTotals hand = totals_of(test_costs, false);
  const TestTotals made = totals_of(test_costs, true);
  const Counts together = covered_together(test_costs);
  std::vector<Section> sections = {{},
                                   {"The test classes that cost most for what they alone cover"},
                                   {.title = "Branch coverage by class", .is_detail = true, .is_bulk = true}};
  add(sections[0], Table{{{""}, {"Hand-written", Number}, {"Generated", Number}, {"Together", Number}},
                         {{"Tests", std::to_string(hand.tests), std::to_string(made.tests),
                           std::to_string(hand.tests + made.tests)},
                          {"Energy of one run, " + by_meter(meter), joules_text(hand.joules),
                           joules_text(made.joules), joules_text(hand.joules + made.joules)},
                          {"Line coverage", coverage_text(hand.coverage.line),
                           coverage_text(made.coverage.line), coverage_text(together.line)},
                          {"Branch coverage", coverage_text(hand.coverage.branch),
                           coverage_text(made.coverage.branch), coverage_text(together.branch)},
                          {"Complexity of a test", fmt::format("{:.2f}", hand.complexity),
                           fmt::format("{:.2f}", made.complexity), ""}}});
  Table costs{{{"Test class", Code},
               {"Tests", Number},
               {"Energy", Number},
               {"Lines alone", Number},
               {"Branches alone", Number}}};
  for (const TestCost& test : test_costs.tests | std::views::take(most_cost_rows)) {
    costs.rows.push_back({test.name, std::to_string(test.tests), joules_text(test.joules),
                          std::to_string(test.lines_alone), std::to_string(test.branches_alone)});
  }
  add(sections[1], std::move(costs));
  add(sections[1], "A test that covers nothing alone may still check what no other does.");
  Table classes{{{"Class", Code},
                 {"Complexity", Number},
                 {"Hand-written", Number},
                 {"Generated", Number},
                 {"Together", Number}}};
  for (const CoverageByAuthor& each : test_costs.classes) {
    classes.rows.push_back({each.name, fmt::format("{:.1f}", each.complexity),
                            coverage_text(each.hand_written.branch), coverage_text(each.generated.branch),
                            coverage_text(each.together.branch)});
  }
  add(sections[2], std::move(classes));
  return sections;
}

}  // namespace joulegate::report

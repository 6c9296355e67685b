#include "report/energy_sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "report/figures.hpp"
#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

constexpr std::size_t most_energy_rows = 5;

std::string comparison_text(const EnergyChange& change, const Limits& limits) {
  const double max_increase = change.max_increase.value_or(limits.max_increase);
  std::string limit = fmt::format("the limit of +{:.8g}%", max_increase * 100);
  const double nearest = change.outcome == Outcome::Within ? change.high : change.low;
  if (const auto floor = deciding_floor(change, limits, nearest))
    limit = fmt::format("the floor of {}, under which no increase fails", joules_text(*floor));
  const bool is_command = change.scope.kind == EnergyScope::Kind::Command;
  return fmt::format(
      "{} {} ({} to {}), which is {} {}. That is from {} of {}runs of {}{}; the 95% interval is "
      "{}.",
      is_command ? "Energy" : "Like for like, energy", changed_text(change.ratio),
      joules_text(change.base_joules), joules_text(change.base_joules * change.ratio),
      relation_text(change.outcome), limit, count_text(change.pairs, "pair"),
      change.first_run && !is_command ? "first " : "", subject_text(change),
      is_command ? "" : ", without JVM start", interval_text(change));
}

std::string unmeasured_text(const Measurement& measurement) {
  std::vector<std::string> names;
  names.reserve(measurement.unmeasured.size());
  for (const UnmeasuredTest& test : measurement.unmeasured)
    names.push_back(fmt::format("{} ({})", test.test_class, test.reason));
  return names.empty() ? "" : fmt::format("Not run, and so unmeasured: {}.", some_of(names));
}

Table parts_table(const std::vector<EnergyChange>& parts, const Limits& limits) {
  Table table{{{"Part", Code}, {"Base", Number}, {"Change", Number}, {"95% interval", Number}, {"Outcome"}}};
  for (const EnergyChange& part : parts) {
    if (part.ratio <= allowed_ratio(part, limits) || table.rows.size() == most_energy_rows) continue;
    const bool is_class = part.scope.kind == EnergyScope::Kind::TestClass;
    table.rows.push_back({is_class ? simple_name(part.scope.name) : part.scope.name,
                          joules_text(part.base_joules), ratio_text(part.ratio), interval_text(part),
                          name_of(part.outcome)});
  }
  return table;
}

std::string short_number(std::uint64_t count) {
  return count < 10'000 ? std::to_string(count)
                        : replace_all(amount_text(static_cast<double>(count), ""), " ", "");
}

std::string work_text(const MethodCost& method, std::uint64_t Work::* count) {
  if (!method.base_work || !method.head_work) return "";
  return short_number((*method.base_work).*count) + " to " + short_number((*method.head_work).*count);
}

Table counts_table(const CountedWork& work) {
  Table table{
      {{"Counted in " + count_text(work.tests, "unchanged test")}, {"Base", Number}, {"Head", Number}}};
  for (const auto& [title, count] :
       {std::pair("Bytecodes run", &Work::bytecodes), std::pair("Bytes allocated", &Work::allocated_bytes),
        std::pair("Reads and writes", &Work::system_calls), std::pair("SQL statements", &Work::statements)}) {
    if (work.base.*count + work.head.*count > 0)
      table.rows.push_back({title, short_number(work.base.*count), short_number(work.head.*count)});
  }
  return table;
}

std::string sources_text(const Measurement& measurement) {
  if (!measurement.base || !measurement.base->joules || !measurement.head.joules) return "";
  std::string text =
      measurement.base->source == JoulesSource::Stored
          ? "The base's energy of one run is the CPU time of an earlier job, at this meter's price."
          : "The base's energy of one run was metered in this job.";
  text += measurement.head.source == JoulesSource::Scaled
              ? " Head's is the base's, scaled by the counted work."
              : " Head's was metered in this job.";
  if (measurement.head.reused_tests > 0)
    text += fmt::format(" {} that the change cannot affect did not run on head.",
                        count_text(measurement.head.reused_tests, "test"));
  return text;
}

std::string place_text(const std::string& file, int line) {
  return fs::path(file).filename().string() + (line > 0 && !file.empty() ? fmt::format(":{}", line) : "");
}

Table statements_table(const std::vector<RepeatedStatement>& statements) {
  Table table{{{"Method", Code}, {"Place", Code}, {"Times in one call", Number}, {"Statement", Code}}};
  for (const RepeatedStatement& each : statements | std::views::take(most_energy_rows)) {
    table.rows.push_back({without_package(each.method), place_text(each.file, each.line),
                          std::to_string(each.times), each.statement});
  }
  return table;
}

Table methods_table(const std::vector<MethodCost>& methods) {
  Table table{{{"Method", Code},
               {"Place", Code},
               {"Base", Number},
               {"Head", Number},
               {"Bytecodes run", Number},
               {"Bytes allocated", Number}}};
  for (const MethodCost& method : methods) {
    const bool works_more = method.head_work && method.head_work->bytecodes > 2 * method.base_work->bytecodes;
    if ((method.delta_joules() <= 0 && !works_more) || table.rows.size() == most_energy_rows) continue;
    table.rows.push_back({without_package(method.name), place_text(method.file, method.line),
                          joules_text(method.base_joules), joules_text(method.head_joules),
                          work_text(method, &Work::bytecodes), work_text(method, &Work::allocated_bytes)});
  }
  return table;
}

std::string meter_text(const Report& report) {
  if (!report.meter) return "";
  const std::string source = report.meter->kind == MeterKind::Rapl ? "Joules are measured with RAPL"
                                                                   : "Joules are estimated, not measured";
  const std::string& detail = report.meter->detail;
  return fmt::format("{}{}{} CO2e is at {:g} g/kWh.", source, detail.empty() ? "" : ": " + detail,
                     detail.ends_with('.') ? "" : ".", report.grid_intensity);
}

}  // namespace

Section measurement_section(const Report& report) {
  Section section;
  if (!report.measurement) return section;
  add(section, main_figures(*report.measurement));
  for (const Acceptance& entry : report.limits.accepted)
    add(section, fmt::format("This change accepts up to +{:g}% for {}: {}", entry.up_to * 100, entry.scope,
                             entry.reason));
  return section;
}

Section measurement_details_section(const Report& report) {
  Section section{.title = "More on coverage and energy", .is_detail = true};
  if (!report.measurement) return section;
  const Measurement& measurement = *report.measurement;
  if (measurement.change) {
    if (!measurement.change->is_counted()) add(section, comparison_text(*measurement.change, report.limits));
  } else if (report.result() != Result::Pass &&
             std::ranges::count(report.all_warnings(), measurement.not_compared) == 0) {
    add(section, measurement.not_compared);
  }
  add(section, parts_table(measurement.parts, report.limits));
  if (measurement.counted) add(section, counts_table(*measurement.counted));
  add(section, run_figures(measurement, report.grid_intensity));
  add(section, sources_text(measurement));
  add(section, unmeasured_text(measurement));
  return section;
}

Section causes_section(const Report& report) {
  Section section{"Where the energy goes"};
  if (!report.measurement) return section;
  const Measurement& measurement = *report.measurement;
  add(section, statements_table(measurement.statements));
  if (!measurement.change || !measurement.change->is_counted())
    add(section, methods_table(measurement.methods));
  return section;
}

Section acceptance_section(const Report& report) {
  Section section;
  std::string text;
  for (const Acceptance& entry : report.verdict.acceptances) {
    text += fmt::format("[[gate.accept]]\nscope = \"{}\"\nup_to = \"{:.0f}%\"\nreason = \"\"\n",
                        replace_all(replace_all(entry.scope, "\\", "\\\\"), "\"", "\\\""), entry.up_to * 100);
  }
  if (text.empty()) return section;
  add(section, "If the increase is intended, add this to the end of joulegate.toml, with your reason:");
  section.blocks.emplace_back(CodeBlock{text});
  return section;
}

Section spending_section(const Report& report) {
  Section section{.title = report.spending ? "What joulegate spent" : "",
                  .is_detail = report.spending.has_value()};
  Table table{{{""}, {"CPU time", Number}, {"Energy", Number}, {"Watt-hours", Number}, {"CO2e", Number}}};
  const auto add_row = [&](const std::string& title, const Expense& expense) {
    if (expense.cpu_seconds <= 0) return;
    table.rows.push_back({title, fmt::format("{:.2f} s", expense.cpu_seconds), joules_text(expense.joules),
                          watt_hours_text(expense.joules),
                          carbon_text(expense.joules, report.grid_intensity)});
  };
  if (report.command) add_row("", report.command->expense);
  if (report.spending) {
    add_row("Building", report.spending->building);
    add_row("Generating", report.spending->generating);
    add_row("Measuring", report.spending->measuring);
  }
  add(section, std::move(table));
  add(section, meter_text(report));
  return section;
}

}  // namespace joulegate::report

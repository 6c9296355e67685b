#include "report/energy_sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

constexpr std::size_t most_rows = 5;

std::string watt_hours_text(double joules) { return amount_text(watt_hours(joules), "Wh"); }

std::string carbon_text(double joules, double grid_intensity) {
  return amount_text(grams_co2e(joules, grid_intensity), "g");
}

// One line of the table that sets base against head.
struct Figure {
  std::string title;
  std::function<std::optional<double>(const SuiteRun&)> read;
  std::function<std::string(double)> text;
  std::function<std::string(double)> difference_text;
  bool new_tests_add_to_it = false;  // else the run of the new tests holds the joint figure

  std::vector<std::string> row(const Measurement& measurement) const {
    const auto read_any = [&](const std::optional<SuiteRun>& run) { return run ? read(*run) : std::nullopt; };
    const auto base = read_any(measurement.base);
    const auto head = read(measurement.head);
    const auto added = read_any(measurement.generated);
    const auto difference = [&](double amount) { return (amount > 0 ? "+" : "") + difference_text(amount); };
    std::string with_new_tests;
    if (added) with_new_tests = new_tests_add_to_it ? difference(*added) : text(*added);
    const double change = head.value_or(0) - base.value_or(0);
    return {title, base ? text(*base) : "", head ? text(*head) : "", base && head ? difference(change) : "",
            with_new_tests};
  }
};

Table figures_table(const Measurement& measurement, double grid_intensity) {
  const auto tests = [](const SuiteRun& run) {
    return std::ranges::count_if(run.tests,
                                 [](const TestResult& test) { return test.status != TestStatus::Skipped; });
  };
  const auto coverage = [](CoverageCount Coverage::* kind) {
    return [kind](const SuiteRun& run) {
      const bool is_known =
          run.coverage && (kind != &Coverage::changed_line || run.coverage->changed_line.total > 0);
      return is_known ? std::optional(((*run.coverage).*kind).ratio()) : std::nullopt;
    };
  };
  const auto whole = [](double count) { return fmt::format("{:.0f}", count); };
  const auto points = [](double fraction) { return fmt::format("{:.1f} points", fraction * 100); };
  const auto carbon = [&](double joules) { return carbon_text(joules, grid_intensity); };
  const bool estimated = measurement.meter.kind == MeterKind::Estimate;
  const std::vector<Figure> figures = {
      {"Tests", tests, whole, whole, true},
      {"Line coverage", coverage(&Coverage::line), percent_text, points},
      {"Branch coverage", coverage(&Coverage::branch), percent_text, points},
      {"Coverage of the changed lines", coverage(&Coverage::changed_line), percent_text, points},
      {estimated ? "Energy of one run, estimated" : "Energy of one run", &SuiteRun::joules, joules_text,
       joules_text, true},
      {"in watt-hours", &SuiteRun::joules, watt_hours_text, watt_hours_text, true},
      {"in CO2e", &SuiteRun::joules, carbon, carbon, true}};
  Table table{{{""}, {"Base", Number}, {"Head", Number}, {"Change", Number}, {"With new tests", Number}}};
  for (const Figure& figure : figures) table.rows.push_back(figure.row(measurement));
  std::erase_if(table.rows,
                [](const auto& row) { return std::ranges::count(row, "") + 1 == std::ssize(row); });
  return table;
}

std::string comparison_text(const EnergyChange& change, const Limits& limits) {
  const double max_increase = change.max_increase.value_or(limits.max_increase);
  std::string limit = fmt::format("the limit of +{:.4g}%", max_increase * 100);
  const double nearest = change.outcome == Outcome::Within ? change.high : change.low;
  if (nearest > 1 + max_increase && nearest <= allowed_ratio(change, limits)) {
    limit = fmt::format("the floor of {}, under which no increase fails",
                        joules_text(std::max(limits.min_increase, change.least_floor)));
  }
  const std::string_view relation = change.outcome == Outcome::Over     ? "over"
                                    : change.outcome == Outcome::Within ? "within"
                                                                        : "inconclusive against";
  const bool is_command = change.scope.kind == EnergyScope::Kind::Command;
  return fmt::format(
      "{} changed by {} ({} to {}), which is {} {}. That is from {} of {}runs of {}{}; the 95% interval is "
      "{} to {}.",
      is_command ? "Energy" : "Like for like, energy", ratio_text(change.ratio),
      joules_text(change.base_joules), joules_text(change.base_joules * change.ratio), relation, limit,
      count_text(change.pairs, "pair"), change.first_run && !is_command ? "first " : "", subject_text(change),
      is_command ? "" : ", without JVM start", ratio_text(change.low), ratio_text(change.high));
}

std::string missed_lines_text(const Measurement& measurement) {
  const bool has_new_tests = measurement.generated && measurement.generated->coverage;
  const std::optional<Coverage>& coverage =
      has_new_tests ? measurement.generated->coverage : measurement.head.coverage;
  if (!coverage || coverage->missed_lines.empty()) return "";
  std::vector<std::string> places;
  for (const auto& [name, lines] : coverage->missed_lines) {
    for (const int line : lines)
      places.push_back(fmt::format("{}:{}", name.substr(name.rfind('.') + 1), line));
  }
  return fmt::format("Changed lines that no test runs: {}.", some_of(places));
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
    if (part.ratio <= allowed_ratio(part, limits) || table.rows.size() == most_rows) continue;
    table.rows.push_back({part.scope.name, joules_text(part.base_joules), ratio_text(part.ratio),
                          ratio_text(part.low) + " to " + ratio_text(part.high), name_of(part.outcome)});
  }
  return table;
}

std::string work_text(const MethodCost& method, std::uint64_t Work::* count) {
  if (!method.base_work || !method.head_work) return "";
  const auto text = [&](const Work& work) {
    const auto amount = static_cast<double>(work.*count);
    return amount < 10'000 ? std::to_string(work.*count) : replace_all(amount_text(amount, ""), " ", "");
  };
  return text(*method.base_work) + " to " + text(*method.head_work);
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
    if ((method.delta_joules() <= 0 && !works_more) || table.rows.size() == most_rows) continue;
    const std::string line = method.line > 0 && !method.file.empty() ? fmt::format(":{}", method.line) : "";
    table.rows.push_back({method.name, method.file + line, joules_text(method.base_joules),
                          joules_text(method.head_joules), work_text(method, &Work::bytecodes),
                          work_text(method, &Work::allocated_bytes)});
  }
  return table;
}

}  // namespace

Section measurement_section(const Report& report) {
  Section section{"Coverage and energy"};
  if (!report.measurement) return section;
  const Measurement& measurement = *report.measurement;
  add(section, figures_table(measurement, report.grid_intensity));
  if (measurement.change) {
    add(section, comparison_text(*measurement.change, report.limits));
  } else if (std::ranges::count(report.all_warnings(), measurement.not_compared) == 0) {
    add(section, measurement.not_compared);
  }
  for (const Acceptance& entry : report.limits.accepted)
    add(section, fmt::format("This change accepts up to +{:g}% for {}: {}", entry.up_to * 100, entry.scope,
                             entry.reason));
  add(section, missed_lines_text(measurement));
  add(section, unmeasured_text(measurement));
  return section;
}

Section causes_section(const Report& report) {
  Section section{"Where the energy goes"};
  if (!report.measurement) return section;
  add(section, methods_table(report.measurement->methods));
  add(section, parts_table(report.measurement->parts, report.limits));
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
  Section section{report.spending ? "What joulegate spent" : ""};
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
  return section;
}

Section meter_section(const Report& report) {
  Section section;
  if (!report.meter) return section;
  const std::string source = report.meter->kind == MeterKind::Rapl ? "Joules are measured with RAPL"
                                                                   : "Joules are estimated, not measured";
  const std::string& detail = report.meter->detail;
  add(section, fmt::format("{}{}{} CO2e is at {:g} g/kWh.", source, detail.empty() ? "" : ": " + detail,
                           detail.ends_with('.') ? "" : ".", report.grid_intensity));
  return section;
}

}  // namespace joulegate::report

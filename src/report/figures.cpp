#include "report/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "report/words.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

// One line of a table.
struct Figure {
  std::string title;
  std::function<std::optional<double>(const SuiteRun&)> read;
  std::function<std::string(double)> text;
  bool is_coverage = false;  // then the run of the new tests holds the joint figure; else they add to it

  std::string difference(double amount) const {
    return is_coverage ? points_text(amount) : (amount > 0 ? "+" : "") + text(amount);
  }

  std::vector<std::string> row(const Measurement& measurement) const {
    const auto read_any = [&](const std::optional<SuiteRun>& run) { return run ? read(*run) : std::nullopt; };
    const auto base = read_any(measurement.base);
    const auto head = read(measurement.head);
    const auto added = read_any(measurement.generated);
    std::string with_new_tests;
    if (added) with_new_tests = is_coverage ? text(*added) : difference(*added);
    const double change = head.value_or(0) - base.value_or(0);
    return {title, base ? text(*base) : "", head ? text(*head) : "", base && head ? difference(change) : "",
            with_new_tests};
  }
};

Table table_of(const std::vector<Figure>& figures, const Measurement& measurement) {
  Table table{{{""}, {"Base", Number}, {"Head", Number}, {"Change", Number}, {"With new tests", Number}}};
  for (const Figure& figure : figures) table.rows.push_back(figure.row(measurement));
  std::erase_if(table.rows,
                [](const auto& row) { return std::ranges::count(row, "") + 1 == std::ssize(row); });
  return table;
}

Figure coverage_figure(const std::string& title, CoverageCount Coverage::* kind) {
  const auto read = [kind](const SuiteRun& run) {
    return run.coverage ? ((*run.coverage).*kind).ratio() : std::nullopt;
  };
  return {title, read, percent_text, true};
}

std::string meter_words(const MeterInfo& meter) {
  return meter.kind == MeterKind::Rapl ? "by RAPL" : "estimated";
}

Figure run_energy(const MeterInfo& meter) {
  return {"Energy of one run, " + meter_words(meter), &SuiteRun::joules, joules_text};
}

}  // namespace

Table main_figures(const Measurement& measurement) {
  std::vector<Figure> figures = {coverage_figure("Line coverage", &Coverage::line),
                                 coverage_figure("Branch coverage", &Coverage::branch),
                                 coverage_figure("Coverage of the changed lines", &Coverage::changed_line)};
  const bool is_timed = measurement.change && !measurement.change->is_counted();
  if (!is_timed) figures.push_back(run_energy(measurement.meter));
  Table table = table_of(figures, measurement);
  if (const std::optional<EnergyChange>& change = measurement.change; change && !is_timed) {
    table.rows.push_back({"Counted work, like for like", "", "", ratio_text(change->ratio), ""});
  } else if (change) {
    table.rows.push_back({fmt::format("Energy, {} (95% interval)", meter_words(measurement.meter)),
                          joules_text(change->base_joules), joules_text(change->base_joules * change->ratio),
                          fmt::format("{} ({})", ratio_text(change->ratio), interval_text(*change)), ""});
  }
  return table;
}

Table run_figures(const Measurement& measurement, double grid_intensity) {
  const auto tests = [](const SuiteRun& run) {
    return std::ranges::count_if(run.tests,
                                 [](const TestResult& test) { return test.status != TestStatus::Skipped; });
  };
  const auto whole = [](double count) { return fmt::format("{:.0f}", count); };
  const auto carbon = [&](double joules) { return carbon_text(joules, grid_intensity); };
  return table_of({{"Tests", tests, whole},
                   run_energy(measurement.meter),
                   {"in watt-hours", &SuiteRun::joules, watt_hours_text},
                   {"in CO2e", &SuiteRun::joules, carbon}},
                  measurement);
}

}  // namespace joulegate::report

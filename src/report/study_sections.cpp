#include "report/study_sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "report/words.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

template <typename Figure>
double mean(const std::vector<Trial>& trials, Figure figure) {
  double sum = 0;
  for (const Trial& trial : trials) sum += static_cast<double>(std::invoke(figure, trial));
  return sum / static_cast<double>(trials.size());
}

Section stratum_section(const Stratum& stratum, const MeterInfo& meter) {
  Table table{{{"Algorithm"},
               {"Runs", Number},
               {"Branches", Number},
               {"Full", Number},
               {"Tests", Number},
               {"Generating", Number},
               {"Running", Number},
               {"Ratio", Number}}};
  for (const std::vector<Trial>& trials : stratum.trials) {
    if (trials.empty()) continue;
    const double generating = mean(trials, &Trial::joules);
    const double running = mean(trials, &Trial::run_joules);
    table.rows.push_back(
        {name_of(trials[0].algorithm), std::to_string(trials.size()),
         percent_text(mean(trials, &Trial::coverage)), percent_text(mean(trials, &Trial::is_full)),
         fmt::format("{:.0f}", mean(trials, &Trial::tests)), joules_text(generating), joules_text(running),
         running > 0 ? fmt::format("{:.0f}", generating / running) : ""});
  }
  Section section{fmt::format("{}: means, with {} joules", stratum.title, by_meter(meter))};
  add(section, std::move(table));
  return section;
}

Section dominance_section(const Study& study, const std::string& title, const std::string& meaning,
                          bool (Duel::*wins)() const) {
  std::map<std::pair<Algorithm, Algorithm>, int> classes;
  for (const Duel& duel : study.duels) {
    for (const Duel& way : {duel, duel.reversed()}) classes[{way.first, way.second}] += (way.*wins)() ? 1 : 0;
  }
  Table table{{{""}}};
  for (const Algorithm row : study.algorithms) {
    table.columns.push_back({name_of(row), Number});
    table.rows.push_back({name_of(row)});
    for (const Algorithm column : study.algorithms)
      table.rows.back().push_back(row == column ? "-" : std::to_string(classes[{row, column}]));
  }
  Section section{title};
  add(section, "The classes on which the row " + meaning);
  add(section, std::move(table));
  return section;
}

Section duels_section(const Study& study) {
  Table table{{{"Class", Code},
               {"First"},
               {"Second"},
               {"Coverage A12", Number},
               {"p", Number},
               {"Energy A12", Number},
               {"p", Number}}};
  for (const Duel& duel : study.duels) {
    if (!duel.coverage.is_significant() && !duel.energy.is_significant()) continue;
    table.rows.push_back(
        {duel.class_name, name_of(duel.first), name_of(duel.second), fmt::format("{:.2f}", duel.coverage.a12),
         fmt::format("{:.2g}", duel.coverage.p_value), fmt::format("{:.2f}", duel.energy.a12),
         fmt::format("{:.2g}", duel.energy.p_value)});
  }
  Section section{.title = "Significant differences", .is_detail = true, .is_bulk = true};
  add(section, std::move(table));
  return section;
}

}  // namespace

std::vector<Stratum> strata_of(const Study& study) {
  std::vector<Stratum> strata;
  const auto add_stratum = [&](std::string title, const std::function<bool(const Trial&)>& belongs) {
    if (std::ranges::none_of(study.trials, belongs)) return;
    Stratum& stratum = strata.emplace_back(Stratum{std::move(title)});
    for (const Algorithm algorithm : study.algorithms) {
      std::ranges::copy_if(
          study.trials, std::back_inserter(stratum.trials.emplace_back()),
          [&](const Trial& trial) { return trial.algorithm == algorithm && belongs(trial); });
    }
  };
  add_stratum("Low complexity", [](const Trial& trial) { return trial.complexity < high_complexity; });
  add_stratum("High complexity", [](const Trial& trial) { return trial.complexity >= high_complexity; });
  add_stratum("Full coverage reached", &Trial::is_full);
  add_stratum("Full coverage not reached", std::not_fn(&Trial::is_full));
  return strata;
}

std::vector<Section> study_sections(const Study& study, const MeterInfo& meter) {
  std::vector<Section> sections;
  for (const Stratum& stratum : strata_of(study)) sections.push_back(stratum_section(stratum, meter));
  add(sections.emplace_back(),
      fmt::format(
          "A class is complex if its methods have a mean cyclomatic complexity of {} or more. Running is one "
          "run of the resulting tests, without the start of a JVM or JUnit. A difference is significant by "
          "Wilcoxon's rank-sum test, with Benjamini-Hochberg at {}; that takes at least 4 seeds. The rows "
          "are in runs.csv.",
          high_complexity, percent_text(false_discovery_rate)));
  if (study.duels.empty()) return sections;
  sections.push_back(
      dominance_section(study, "Total dominance",
                        "covers more than the column, and spends less:", &Duel::first_dominates_totally));
  sections.push_back(dominance_section(
      study, "Energy dominance",
      "spends less than the column, at the same coverage:", &Duel::first_dominates_in_energy));
  sections.push_back(dominance_section(
      study, "Coverage", "covers more than the column, at any cost:", &Duel::first_covers_more));
  sections.push_back(duels_section(study));
  return sections;
}

}  // namespace joulegate::report

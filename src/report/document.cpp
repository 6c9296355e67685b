#include "report/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/call_sections.hpp"
#include "report/cost_sections.hpp"
#include "report/coverage_sections.hpp"
#include "report/energy_sections.hpp"
#include "report/night_sections.hpp"
#include "report/offer_sections.hpp"
#include "report/passing.hpp"
#include "report/study_sections.hpp"
#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

std::string headline(const Report& report) {
  const std::string aside = report.informational ? " (informational)" : "";
  if (report.result() == Result::Error) return "could not finish" + aside;
  if (report.result() == Result::Fail) return "failed" + aside;
  if (report.job == Job::Changes && report.changes)
    return count_text(report.changes->size(), "changed class");
  if ((report.job == Job::Generate || report.job == Job::Refresh) && report.generation) {
    return "wrote " + count_text(std::ranges::count_if(report.generation->classes, has_new_suite), "suite");
  }
  if (const std::optional<Night>& night = report.night) {
    return count_text(night->edits.size(), "better suite") +
           (night->shard.count > 1 ? fmt::format(" in shard {} of {}", night->shard.index, night->shard.count)
                                   : "");
  }
  if (report.study)
    return count_text(report.study->trials.size(), "run") + " of " +
           count_text(report.study->algorithms.size(), "algorithm");
  if (report.test_costs) return "hand-written against generated tests";
  if (report.command)
    return fmt::format("{}, {}", joules_text(report.command->expense.joules), by_meter(*report.meter));
  if (report.job == Job::Doctor) return "ready";
  if (report.job == Job::Check) return describe_passing(report).headline;
  return report.job == Job::Refresh || report.job == Job::Changes ? "passed" : "done";
}

std::string main_reason(const Report& report) {
  const std::vector<std::string> reasons = report.all_reasons();
  if (!reasons.empty()) return first_line(reasons[0]);
  return report.job == Job::Check ? describe_passing(report).reason : "";
}

// What the first line leaves unsaid.
Section verdict_section(const Report& report) {
  Section section;
  if (const std::vector<std::string> reasons = report.all_reasons(); !reasons.empty()) {
    if (const std::size_t end = reasons[0].find('\n'); end != std::string::npos)
      section.blocks.emplace_back(CodeBlock{reasons[0].substr(end + 1)});
    add(section, List{{reasons.begin() + 1, reasons.end()}});
  }
  for (const std::string& note : report.notes) {
    const std::size_t end = note.find('\n');
    if (note != main_reason(report)) add(section, note.substr(0, end));
    if (end != std::string::npos) section.blocks.emplace_back(CodeBlock{note.substr(end + 1)});
  }
  return section;
}

std::string kind_text(const ClassChange& change) {
  if (change.kind != ChangeKind::Renamed) return name_of(change.kind);
  return change.old_name == change.name ? "moved from " + change.old_module
                                        : "renamed from " + change.old_name;
}

std::string reason_for(const Report& report, const std::string& class_name) {
  if (!report.generation) return "";
  const auto result = std::ranges::find(report.generation->classes, class_name, &ClassResult::name);
  return result == report.generation->classes.end() ? "" : result->reason;
}

Section plan_section(const Report& report) {
  Section section;
  if (report.job != Job::Changes || !report.changes) return section;
  Table classes{{{"Class", Code},
                 {"Change"},
                 {"Complexity", Number},
                 {"Branches", Number},
                 {"Budget", Number},
                 {"Note"}}};
  Table methods{{{"Class", Code}, {"Method", Code}, {"Change"}}};
  for (const ClassChange& change : *report.changes) {
    if (const BudgetShare* share = report.share_of(change.name)) {
      classes.rows.push_back({change.name, kind_text(change), std::to_string(share->complexity),
                              std::to_string(share->branches),
                              budget_text({report.budget->unit, share->amount}), ""});
    } else {
      classes.rows.push_back({change.name, kind_text(change), "", "", "", reason_for(report, change.name)});
    }
    for (const MethodChange& method : change.methods) {
      methods.rows.push_back({change.name, method.signature, name_of(method.kind)});
    }
  }
  add(section, std::move(classes));
  add(section, std::move(methods));
  return section;
}

Section warnings_section(const Report& report) {
  const std::vector<std::string> warnings = report.all_warnings();
  Section section{.title = count_text(warnings.size(), "warning"), .is_detail = true};
  add(section, List{warnings});
  return section;
}

Section diagnoses_section(const Report& report) {
  Table table{{{""}, {"State"}, {"Finding"}}};
  for (const Diagnosis& each : report.diagnoses)
    table.rows.push_back({each.subject, each.is_fault ? "fault" : "ok", each.finding});
  Section section;
  add(section, std::move(table));
  return section;
}

}  // namespace

Document outline(const Report& report) {
  const std::string project = report.project.empty() ? "" : " in " + report.project;
  Document document{report.result(), fmt::format("joulegate{}: {}", project, headline(report)),
                    main_reason(report)};
  document.is_in_doubt =
      report.job == Job::Check && document.result == Result::Pass && !describe_passing(report).is_certain;
  const MeterInfo meter = report.meter.value_or(MeterInfo{});
  if (report.study) document.sections = study_sections(*report.study, meter);
  if (report.test_costs) document.sections = test_costs_sections(*report.test_costs, meter);
  for (const auto section : {verdict_section,    diagnoses_section,    measurement_section,
                             behaviour_section,  night_section,        costly_calls_section,
                             causes_section,     acceptance_section,   steep_methods_section,
                             plan_section,       uncovered_section,    offer_section,
                             examples_section,   warnings_section,     differences_section,
                             generation_section, idle_classes_section, trend_section,
                             profile_section,    timed_calls_section,  measurement_details_section,
                             spending_section}) {
    document.sections.push_back(section(report));
  }
  std::erase_if(document.sections, [](const Section& section) { return section.blocks.empty(); });
  return document;
}

}  // namespace joulegate::report

#include "report/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/call_sections.hpp"
#include "report/cost_sections.hpp"
#include "report/energy_sections.hpp"
#include "report/night_sections.hpp"
#include "report/passing.hpp"
#include "report/study_sections.hpp"
#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

bool has_new_suite(const ClassResult& result) {
  return result.status == ClassStatus::Generated || result.status == ClassStatus::Refreshed;
}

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

Section differences_section(const Report& report) {
  Table table{{{"Class", Code}, {"Input", Code}, {"Base", Code}, {"Head", Code}}};
  for (const ClassResult& result :
       report.generation ? report.generation->classes : std::vector<ClassResult>{}) {
    for (const Difference& each : result.differences) {
      table.rows.push_back({result.name, replace_all(each.code, "\n", " "), each.was, each.now});
    }
  }
  Section section{.title = count_text(table.rows.size(), "input") + " on which base and head differ",
                  .is_detail = true};
  add(section, std::move(table));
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

std::string offer_text(const Report& report) {
  int added = 0;
  for (const ClassResult& result : report.generation->classes)
    added += has_new_suite(result) ? result.new_tests : 0;
  const auto repaired = std::ranges::count_if(
      report.behaviour_changes(), [](const BehaviourChange& change) { return !change.repair.empty(); });
  std::vector<std::string> parts;
  if (repaired > 0) parts.push_back(count_text(repaired, "required repair"));
  if (added > 0) parts.push_back(count_text(added, repaired > 0 ? "optional new test" : "new test"));
  return fmt::format("{} {}", parts.empty() ? "Changes to" : join(parts, " and ") + " in",
                     count_text(report.patch.files, "file"));
}

Section offer_section(const Report& report) {
  Section section{"Tests on offer"};
  const Patch& patch = report.patch;
  if (patch.files == 0 || !report.generation || report.night) return section;
  if (!patch.commit.empty()) {
    add(section, fmt::format("{}, pushed to this branch as {}.", offer_text(report), patch.commit));
  } else if (patch.command.empty()) {
    add(section, offer_text(report) +
                     ". To take them, download the job's report, and give its tests.patch to git apply.");
  } else {
    add(section, offer_text(report) + ". To take them, run this in the repository's root:");
    section.blocks.emplace_back(CodeBlock{patch.command});
  }
  return section;
}

Section generation_section(const Report& report) {
  const bool is_check = report.job == Job::Check;
  Section section{.title = is_check ? "Generated tests by class" : "", .is_detail = is_check};
  if (report.job == Job::Changes || !report.generation) return section;
  const GenerationResult& generation = *report.generation;
  Table table{{{"Class", Code},
               {"Suite"},
               {"Tests", Number},
               {"New", Number},
               {"Mutants killed", Number},
               {"Energy", Number},
               {"Note"}}};
  for (const ClassResult& result : generation.classes) {
    table.rows.push_back({result.name, name_of(result.status),
                          result.tests > 0 ? std::to_string(result.tests) : "",
                          result.status == ClassStatus::Refreshed ? std::to_string(result.new_tests) : "",
                          result.mutants && result.mutants->total > 0
                              ? fmt::format("{} of {}", result.mutants->killed, result.mutants->total)
                              : "",
                          result.joules > 0 ? joules_text(result.joules) : "", result.reason});
  }
  if (!report.night && !report.test_costs) add(section, std::move(table));
  if (generation.cpu_seconds >= 0.01 && report.budget && !report.study) {
    add(section,
        fmt::format("Writing tests took {} and {}, of a budget of {}.", joules_text(generation.joules),
                    budget_text({Budget::Unit::CpuSeconds, generation.cpu_seconds}),
                    budget_text(*report.budget)));
  }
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

Section behaviour_section(const Report& report) {
  Table table{{{"Class", Code}, {"Test", Code}, {"Call", Code}, {"Was", Code}, {"Now", Code}, {"Repair"}}};
  for (const BehaviourChange& change : report.behaviour_changes()) {
    table.rows.push_back(
        {change.class_name, change.test, change.call, change.was, change.now, change.repair});
  }
  Section section{"Behaviour changes"};
  add(section, std::move(table));
  return section;
}

Document outline(const Report& report) {
  const std::string project = report.project.empty() ? "" : " in " + report.project;
  Document document{report.result(), fmt::format("joulegate{}: {}", project, headline(report)),
                    main_reason(report)};
  document.is_in_doubt =
      report.job == Job::Check && document.result == Result::Pass && !describe_passing(report).is_certain;
  const MeterInfo meter = report.meter.value_or(MeterInfo{});
  if (report.study) document.sections = study_sections(*report.study, meter);
  if (report.test_costs) document.sections = test_costs_sections(*report.test_costs, meter);
  for (const auto section : {verdict_section,
                             diagnoses_section,
                             measurement_section,
                             behaviour_section,
                             night_section,
                             costly_calls_section,
                             causes_section,
                             acceptance_section,
                             steep_methods_section,
                             plan_section,
                             offer_section,
                             warnings_section,
                             differences_section,
                             generation_section,
                             idle_classes_section,
                             trend_section,
                             profile_section,
                             timed_calls_section,
                             measurement_details_section,
                             spending_section}) {
    document.sections.push_back(section(report));
  }
  std::erase_if(document.sections, [](const Section& section) { return section.blocks.empty(); });
  return document;
}

}  // namespace joulegate::report

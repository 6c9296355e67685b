#include "report/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/energy_sections.hpp"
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
  if (report.command)
    return fmt::format("{}, {}", joules_text(report.command->expense.joules), by_meter(*report.meter));
  return report.job == Job::Doctor ? "ready" : "passed";
}

Section verdict_section(const Report& report) {
  Section section;
  add(section, List{report.all_reasons()});
  for (const std::string& note : report.notes) add(section, note);
  return section;
}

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

Section differences_section(const Report& report) {
  Table table{{{"Class", Code}, {"Input", Code}, {"Base", Code}, {"Head", Code}}};
  for (const ClassResult& result :
       report.generation ? report.generation->classes : std::vector<ClassResult>{}) {
    for (const Difference& each : result.differences) {
      table.rows.push_back({result.name, replace_all(each.code, "\n", " "), each.was, each.now});
    }
  }
  Section section{"Inputs on which base and head differ"};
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

std::string shell_word(const std::string& word) {
  const bool plain = std::ranges::all_of(word, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("./_-").find(letter) != std::string_view::npos;
  });
  return plain ? word : "'" + replace_all(word, "'", R"('\'')") + "'";
}

Section generation_section(const Report& report) {
  Section section{report.job == Job::Check ? "Generated tests" : ""};
  if (report.job == Job::Changes || !report.generation) return section;
  const GenerationResult& generation = *report.generation;
  Table table{{{"Class", Code}, {"Suite"}, {"Tests", Number}, {"New", Number}, {"Energy", Number}, {"Note"}}};
  for (const ClassResult& result : generation.classes) {
    table.rows.push_back({result.name, name_of(result.status),
                          result.tests > 0 ? std::to_string(result.tests) : "",
                          result.status == ClassStatus::Refreshed ? std::to_string(result.new_tests) : "",
                          result.joules > 0 ? joules_text(result.joules) : "", result.reason});
  }
  add(section, std::move(table));
  if (generation.cpu_seconds > 0 && report.budget) {
    add(section,
        fmt::format("Writing tests took {} and {}, of a budget of {}.", joules_text(generation.joules),
                    budget_text({Budget::Unit::CpuSeconds, generation.cpu_seconds}),
                    budget_text(*report.budget)));
  }
  if (report.patch.files > 0) {
    add(section, fmt::format("The report's patch changes {}. To take it, run this in the repository's root:",
                             count_text(report.patch.files, "test file")));
    section.blocks.emplace_back(CodeBlock{"git apply " + shell_word(report.patch.shown_path)});
  }
  return section;
}

Section warnings_section(const Report& report) {
  Section section{"Warnings"};
  add(section, List{report.all_warnings()});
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
  Document document{report.result(), "joulegate: " + headline(report)};
  for (const auto section : {verdict_section, diagnoses_section, behaviour_section, differences_section,
                             measurement_section, causes_section, acceptance_section, plan_section,
                             generation_section, warnings_section, spending_section, meter_section}) {
    document.sections.push_back(section(report));
  }
  std::erase_if(document.sections, [](const Section& section) { return section.blocks.empty(); });
  return document;
}

}  // namespace joulegate::report

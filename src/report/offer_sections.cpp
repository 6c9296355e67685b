#include "report/offer_sections.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/printable.hpp"
#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

// With its package only where another class has the same name.
std::string short_name(const std::string& name, const GenerationResult& generation) {
  const bool has_twin = std::ranges::any_of(generation.classes, [&](const ClassResult& other) {
    return other.name != name && simple_name(other.name) == simple_name(name);
  });
  return has_twin ? name : simple_name(name);
}

// Its last statements, which lead to the outcome. report.json has all.
std::string fitted_input(const std::string& code) {
  constexpr std::size_t most_lines = 6, most_characters = 70;
  std::vector<std::string> lines = split(code, '\n');
  if (lines.size() > most_lines) {
    lines.erase(lines.begin(), lines.end() - most_lines);
    lines.front() = "...";
  }
  for (std::string& line : lines) line = printable(line, most_characters);
  return join(lines, "\n");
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

}  // namespace

bool has_new_suite(const ClassResult& result) {
  return result.status == ClassStatus::Generated || result.status == ClassStatus::Refreshed;
}

Section behaviour_section(const Report& report) {
  Table table{{{"Class", Code}, {"Test", Code}, {"Call", Code}, {"Was", Code}, {"Now", Code}, {"Repair"}}};
  for (const BehaviourChange& change : report.behaviour_changes()) {
    table.rows.push_back(
        {simple_name(change.class_name), change.test, change.call, change.was, change.now, change.repair});
  }
  Section section{"Behaviour changes"};
  add(section, std::move(table));
  return section;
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
    if (is_check && result.reason == has_no_code) continue;
    table.rows.push_back({is_check ? short_name(result.name, generation) : result.name,
                          name_of(result.status), result.tests > 0 ? std::to_string(result.tests) : "",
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

Section examples_section(const Report& report) {
  Section section{.title = "Some of the tests on offer", .is_detail = true, .is_bulk = true};
  for (std::string suite; const ExampleTest& test : report.patch.examples) {
    if (test.suite != suite) add(section, fmt::format("In `{}`:", suite = test.suite));
    section.blocks.emplace_back(CodeBlock{test.code, "java"});
  }
  return section;
}

Section differences_section(const Report& report) {
  constexpr std::size_t most_value_characters = 30;
  if (!report.generation) return {};
  Table table{{{"Input", CodeLines}, {"Base", Code}, {"Head", Code}}};
  for (const ClassResult& result : report.generation->classes) {
    for (const Difference& each : result.differences) {
      // Two long values often start alike.
      const std::size_t same = std::ranges::mismatch(each.was, each.now).in1 - each.was.begin();
      const std::size_t start = same < most_value_characters ? 0 : each.was.rfind(' ', same);
      const auto fitted = [&](const std::string& value) {
        const bool is_cut = start > 0 && start != std::string::npos && start < value.size();
        return is_cut ? "..." + printable(value.substr(start), most_value_characters + same - start)
                      : printable(value, std::max(most_value_characters, same + 10));
      };
      table.rows.push_back({fitted_input(each.code), fitted(each.was), fitted(each.now)});
    }
  }
  Section section{.title = count_text(table.rows.size(), "input") + " on which base and head differ",
                  .is_detail = true};
  add(section, std::move(table));
  return section;
}

}  // namespace joulegate::report

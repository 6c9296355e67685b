#include "report/coverage_sections.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/words.hpp"

namespace joulegate::report {
namespace {

int missed_count(const std::optional<Coverage>& coverage) {
  return coverage ? coverage->changed_line.total - coverage->changed_line.covered : 0;
}

bool lacks_changed_coverage(const Report& report) {
  return report.measurement && report.measurement->head.coverage && report.limits.min_changed_coverage &&
         report.measurement->head.coverage->changed_line.is_below(*report.limits.min_changed_coverage);
}

}  // namespace

std::vector<UncoveredLines> find_uncovered_lines(const Report& report) {
  std::vector<UncoveredLines> ranges;
  if (!report.measurement || !report.measurement->head.coverage) return ranges;
  const Coverage& coverage = *report.measurement->head.coverage;
  for (const auto& [name, missed] : coverage.missed_lines) {
    const fs::path file = report.source_of(name);
    if (file.empty()) continue;
    bool is_open = false;
    for (const auto& [line, has_run] : coverage.classes.at(name).lines) {
      const bool is_missed = std::ranges::binary_search(missed, line);
      if (is_missed && !is_open) ranges.push_back({file, line});
      if (is_missed) ranges.back().last = line;
      is_open = is_missed;
    }
  }
  std::ranges::stable_sort(ranges, {}, &UncoveredLines::file);
  return ranges;
}

Section uncovered_section(const Report& report) {
  constexpr std::size_t most_unfolded_files = 5;
  if (!report.measurement || report.uncovered.empty()) return {};
  LinkList list;
  std::string file;
  for (const UncoveredLines& range : report.uncovered) {
    if (list.rows.empty() || range.file != file)
      list.rows.push_back({fs::path(file = range.file).filename()});
    list.rows.back().links.push_back({range.first == range.last
                                          ? std::to_string(range.first)
                                          : fmt::format("{}-{}", range.first, range.last),
                                      report.source_links.to(range.file, range.first, range.last)});
  }
  const int missed = missed_count(report.measurement->head.coverage);
  Section section{.title = count_text(missed, "changed line") + " that no test runs",
                  .is_detail = list.rows.size() > most_unfolded_files && !lacks_changed_coverage(report)};
  section.blocks.emplace_back(std::move(list));
  const std::optional<SuiteRun>& generated = report.measurement->generated;
  if (const int left = generated && generated->coverage ? missed_count(generated->coverage) : missed;
      left < missed) {
    add(section, fmt::format("The tests on offer run {}.", left > 0 ? fmt::format("{} of them", missed - left)
                                                           : missed == 1 ? "it"
                                                                         : "them all"));
  }
  return section;
}

}  // namespace joulegate::report

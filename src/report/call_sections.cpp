#include "report/call_sections.hpp"

#include <fmt/core.h>

#include <ranges>

#include "report/words.hpp"

namespace joulegate::report {
namespace {

using enum Column::Kind;

constexpr std::size_t most_shown_calls = 3, most_steep_rows = 20;

std::string times_text(double ratio) {
  return ratio >= 1 ? fmt::format("{:.{}f} times as much", ratio, ratio < 9.95 ? 1 : 0)
                    : fmt::format("{:.0f}% of what it did", std::max(100 * ratio, 1.0));
}

std::string finding_of(const CostlyCall& call) {
  const std::string called = without_package(call.called);
  std::string text = !call.repeated.empty() ? fmt::format("{} calls {} {} times", called,
                                                          without_package(call.repeated), call.times)
                     : call.change ? fmt::format("{} costs {}", called, times_text(call.change->ratio))
                                   : called + " does not end";
  if (!call.grown.empty()) text += fmt::format(" at n = {}, where n sets {}", call.size, call.grown);
  if (const std::string growth = growth_text(call); !growth.empty() && call.change)
    text += ". Its work is " + growth;
  if (!call.excuse.empty()) text += ". It passes, as " + call.excuse;
  return fmt::format("{}. The report folder has it as {}.", text, call.reproducer());
}

bool is_worth_showing(const CostlyCall& call) {
  return !call.change || call.change->outcome == Outcome::Over ||
         (call.is_cheaper ? call.change->ratio < 1
                          : call.change->ratio > 1 + call.change->max_increase.value_or(0));
}

const std::vector<CostlyCall>& steep_methods_of(const Report& report) {
  static const std::vector<CostlyCall> none;
  return report.night ? report.night->steep : report.measurement ? report.measurement->steep : none;
}

}  // namespace

std::vector<const CostlyCall*> calls_in(const Report& report) {
  std::vector<const CostlyCall*> all;
  const auto add_all = [&](const std::vector<CostlyCall>& calls) {
    for (const CostlyCall& call : calls) all.push_back(&call);
  };
  if (report.measurement) {
    add_all(report.measurement->round_trips);
    add_all(report.measurement->calls);
  }
  add_all(steep_methods_of(report));
  return all;
}

Section costly_calls_section(const Report& report) {
  Section section{.title = "Calls that cost more", .is_detail = report.result() == Result::Pass};
  if (!report.measurement) return section;
  for (const auto* calls : {&report.measurement->round_trips, &report.measurement->calls}) {
    for (const CostlyCall& call :
         *calls | std::views::filter(is_worth_showing) | std::views::take(most_shown_calls)) {
      add(section, finding_of(call));
      section.blocks.emplace_back(CodeBlock{call.code, "java"});
    }
  }
  return section;
}

Section timed_calls_section(const Report& report) {
  Table table{{{"Call", Code},
               {"Size", Number},
               {"Base", Number},
               {"Change", Number},
               {"95% interval", Number},
               {"Work"},
               {"Outcome"}}};
  for (const CostlyCall* call : calls_in(report)) {
    if (!call->change) continue;
    table.rows.push_back({without_package(call->called),
                          call->grown.empty() ? "" : std::to_string(call->size),
                          joules_text(call->change->base_joules), ratio_text(call->change->ratio),
                          interval_text(*call->change), growth_text(*call), name_of(call->change->outcome)});
  }
  Section section{.title = count_text(table.rows.size(), "timed call"), .is_detail = true};
  add(section, std::move(table));
  return section;
}

Section steep_methods_section(const Report& report) {
  Section section{report.night ? "Methods whose work grows steeply" : "New methods whose work grows steeply"};
  Table table{{{"Method", Code}, {"Work"}, {"In"}, {"Reproducer", Code}}};
  for (const CostlyCall& call : steep_methods_of(report) | std::views::take(most_steep_rows))
    table.rows.push_back(
        {without_package(call.method), growth_word(call, &CostPoint::head), call.grown, call.reproducer()});
  add(section, std::move(table));
  return section;
}

}  // namespace joulegate::report

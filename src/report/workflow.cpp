#include "report/workflow.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/key_figures.hpp"
#include "report/printable.hpp"
#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

constexpr std::size_t most_annotations = 10;  // the runner drops more of one level
constexpr std::size_t most_methods = 3;
constexpr double least_share = 0.1;  // of the largest increase; less is the noise of sampling

struct Annotation {
  bool fails = false;
  std::string title;
  std::string message;
  std::string file;
  int line = 0;
  int last_line = 0;
};

// printable() leaves no line end, and keeps it below the runner's 4,096 characters.
std::string as_message(const std::string& text) {
  return replace_all(replace_all(printable(text), "%", "%25"), "##[", "## [");
}

std::string as_property(const std::string& text) {
  return replace_all(replace_all(as_message(text), ":", "%3A"), ",", "%2C");
}

std::vector<Annotation> costly_methods(const Measurement& measurement) {
  std::vector<Annotation> annotations;
  for (const MethodCost& method : measurement.methods) {
    const bool counts =
        method.delta_joules() > least_share * std::max(measurement.methods[0].delta_joules(), 0.0);
    if (!counts || method.file.empty() || annotations.size() == most_methods) continue;
    annotations.push_back({measurement.change && measurement.change->outcome == Outcome::Over, "More energy",
                           fmt::format("{} takes {} in one run, and took {} on the base ({}).",
                                       without_package(method.name), joules_text(method.head_joules),
                                       joules_text(method.base_joules), by_meter(measurement.meter)),
                           method.file, method.line});
  }
  return annotations;
}

std::vector<Annotation> annotations_of(const Report& report) {
  std::vector<Annotation> all;
  if (const std::vector<std::string> reasons = report.all_reasons(); !reasons.empty())
    all.push_back({true, "joulegate", first_line(reasons[0])});
  if (report.measurement) {
    for (Annotation& each : costly_methods(*report.measurement)) all.push_back(std::move(each));
  }
  for (const BehaviourChange& change : report.behaviour_changes()) {
    all.push_back({change.fails_gate, "Behaviour change",
                   fmt::format("{} was {}, and is now {}.", change.call.empty() ? change.test : change.call,
                               change.was, change.now),
                   report.source_of(change.class_name)});
  }
  all.resize(std::min(all.size(), most_annotations));
  return all;
}

// The longest first.
std::vector<Annotation> uncovered_lines(std::vector<UncoveredLines> ranges) {
  std::ranges::stable_sort(ranges, {}, [](const UncoveredLines& range) { return range.first - range.last; });
  ranges.resize(std::min(ranges.size(), most_annotations));
  std::vector<Annotation> all(ranges.size());
  std::ranges::transform(ranges, all.begin(), [](const UncoveredLines& range) {
    const std::string lines = range.first == range.last
                                  ? "this changed line"
                                  : fmt::format("the changed lines {} to {}", range.first, range.last);
    return Annotation{false,      "Not covered", fmt::format("No test runs {}.", lines),
                      range.file, range.first,   range.last};
  });
  return all;
}

std::string command_for(const Annotation& annotation, std::string_view level) {
  std::string place = annotation.file.empty() ? "" : "file=" + as_property(annotation.file) + ",";
  if (!annotation.file.empty() && annotation.line > 0) place += fmt::format("line={},", annotation.line);
  if (annotation.last_line > annotation.line) place += fmt::format("endLine={},", annotation.last_line);
  return fmt::format("::{} {}title={}::{}\n", level, place, as_property(annotation.title),
                     as_message(annotation.message));
}

}  // namespace

std::string to_annotations(const Report& report) {
  std::string commands;
  for (const Annotation& each : annotations_of(report))
    commands += command_for(each, each.fails && !report.informational ? "error" : "warning");
  // A level of their own, so that they crowd out nothing.
  for (const Annotation& each : uncovered_lines(report.uncovered)) commands += command_for(each, "notice");
  return commands;
}

std::string to_step_outputs(const Report& report, const fs::path& report_folder) {
  std::string text = fmt::format("verdict={}\nreport-dir={}\n", name_of(report.result()),
                                 printable(report_folder.string(), 4096));
  if (report.meter) text += fmt::format("meter={}\n", name_of(report.meter->kind));
  for (const KeyFigure& figure : key_figures(report))
    text += fmt::format("{}={:.4f}\n", figure.name, figure.value);
  return text;
}

}  // namespace joulegate::report

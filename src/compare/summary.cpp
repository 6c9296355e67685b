#include "compare/summary.hpp"

#include "coverage/counts.hpp"
#include "energy/tally.hpp"

namespace joulegate::compare {
namespace {

void add_coverage(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                  Measurement& all) {
  context.tell("counting coverage");
  coverage::LinesByClass changed;
  for (const TouchedModule& module : request.touched)
    changed.insert(module.changed_lines.begin(), module.changed_lines.end());
  const auto data_of = [](const std::optional<RunTotal>& run) { return run ? run->coverage : std::nullopt; };
  const std::vector<std::optional<Coverage>> counts = coverage::count_coverage(
      context, {runs.head.coverage, data_of(runs.base), data_of(runs.generated)}, changed);
  all.head.coverage = counts[0];
  // The changed lines are head's; the base has others.
  if (const std::optional<Coverage>& base = counts[1]; base && all.base)
    all.base->coverage = {.line = base->line, .branch = base->branch, .classes = base->classes};
  if (all.generated) all.generated->coverage = counts[2];
}

}  // namespace

Summary summarise(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                  const Timing& timing) {
  const energy::Tally tally(context.meter);
  Measurement all = timing.found;
  all.head = {runs.head.tests, runs.head.joules, {}, runs.head.source, runs.head.reused_tests};
  if (runs.base) all.base = {runs.base->tests, runs.base->joules, {}, runs.base->source};
  if (runs.generated) all.generated = {runs.generated->tests, runs.generated->joules};
  all.unmeasured = runs.unmeasured;
  all.turned_off = runs.turned_off;
  if (timing.of_command) {
    // What test_command covers is unknown.
    all.head.joules = timing.of_command->head;
    all.head.source = JoulesSource::Metered;
    if (all.base) all.base = {all.base->tests, timing.of_command->base};
  } else {
    add_coverage(context, request, runs, all);
  }
  all.meter = context.meter.info();
  all.warnings = context.warnings();
  return {std::move(all), tally.so_far()};
}

}  // namespace joulegate::compare

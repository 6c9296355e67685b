#include "compare/summary.hpp"

#include "coverage/counts.hpp"
#include "coverage/scope.hpp"
#include "support/vectors.hpp"

namespace joulegate::compare {

CoverageOfRuns count_coverage(RunContext& context, const MeasureRequest& request, const TestRuns& runs) {
  if (!context.settings.test_command.empty() && context.settings.wants_joules) return {};
  coverage::LinesByClass changed;
  for (const TouchedModule& module : request.touched)
    changed.insert(module.changed_lines.begin(), module.changed_lines.end());
  const auto data_of = [](const std::optional<RunTotal>& run) { return run ? run->coverage : std::nullopt; };
  const std::vector<std::optional<Coverage>> counts = coverage::count_coverage(
      context, {runs.head.coverage, data_of(runs.base), data_of(runs.generated)}, changed);
  CoverageOfRuns all{counts[0], counts[1], counts[2]};
  if (!request.base) return all;
  for (const Module& base : request.base->modules) {
    const auto head = std::ranges::find(request.head.modules, base.id, &Module::id);
    if (head != request.head.modules.end()) append(all.uncounted, coverage::newly_left_out(base, *head));
  }
  return all;
}

Measurement summarise(const RunContext& context, const TestRuns& runs, const Timing& timing,
                      CoverageOfRuns coverage) {
  Measurement all = timing.found;
  all.head = {runs.head.tests, runs.head.joules, {}, runs.head.source, runs.head.reused_tests};
  if (runs.base) all.base = {runs.base->tests, runs.base->joules, {}, runs.base->source};
  if (runs.generated) all.generated = {runs.generated->tests, runs.generated->joules};
  all.unmeasured = runs.unmeasured;
  all.turned_off = runs.turned_off;
  all.uncounted = std::move(coverage.uncounted);
  if (timing.of_command) {
    all.head.joules = timing.of_command->head;
    all.head.source = JoulesSource::Metered;
    if (all.base) all.base = {all.base->tests, timing.of_command->base};
  }
  all.head.coverage = std::move(coverage.head);
  // The changed lines are head's; the base has others.
  if (const std::optional<Coverage>& base = coverage.base; base && all.base)
    all.base->coverage = {.line = base->line, .branch = base->branch, .classes = base->classes};
  if (all.generated) all.generated->coverage = std::move(coverage.generated);
  all.meter = context.meter.info();
  all.warnings = context.warnings();
  return all;
}

}  // namespace joulegate::compare

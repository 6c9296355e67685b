#include "compare/timing.hpp"

#include <fmt/core.h>

#include "compare/energy_caps.hpp"
#include "compare/sides.hpp"
#include "compare/stalls.hpp"
#include "energy/tally.hpp"

namespace joulegate::compare {
namespace {

std::string why_nothing_ran(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                            const Measurement& found) {
  if (!request.base) return "the base cannot be built";
  if (!found.stalls.empty()) return stall_fault;
  if (!runs.new_module.empty()) return "the base has no module " + runs.new_module;
  if (runs.is_same_code) return "no class, resource or dependency differs from the base";
  if (context.is_out_of_time()) return context.why_out_of_time();
  if (!found.lost_tests.empty()) return "none of the tests that may reach the change passes on both sides";
  return "no test that passes on the base, and no generated call, reaches the changed code";
}

// A few pairs of a large project's tests take more than any fixed amount, and so does its test_command.
std::optional<Budget> budget_for(const MeasureSettings& settings, const TestRuns& runs) {
  constexpr double least_joules = 500, runs_allowed = 8;
  if (settings.budget || !settings.test_command.empty()) return settings.budget;
  return Budget{Budget::Unit::Joules, std::max(least_joules, runs_allowed * runs.head.joules.value_or(0))};
}

}  // namespace

Timing time_sides(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                  const CountedChange& counted) {
  const energy::Tally tally(context.meter);
  context.restart_clock(runs.time.on_head + runs.time.on_base);
  Timing timing{{.stalls = runs.stalls, .lost_tests = runs.lost_tests, .is_same_code = runs.is_same_code}};
  Measurement& found = timing.found;

  std::optional<TestCommand> command;
  if (!context.settings.test_command.empty() && context.settings.wants_joules) {
    command.emplace(context, request);
    if (request.base && !runs.is_same_code) command->warm_up_base();
    timing.of_command = {.head = command->run_on_head()};
    if (command->stall()) found.stalls.push_back(*command->stall());
  }
  // After a stall the gate fails anyway, and each further run would wait for it again.
  if (found.stalls.empty()) measure_caps(context, request, runs, command ? &*command : nullptr, found);
  const auto goes_on = [&] { return request.base && found.stalls.empty(); };

  // The rest is kept for generated calls, which find what the tests' small inputs cannot.
  constexpr double share_for_tests = 0.75;
  const std::optional<Budget> budget = budget_for(context.settings, runs);
  if (budget)
    context.allowance.emplace(Budget{budget->unit, share_for_tests * budget->amount}, context.meter);
  Sides sides(context, request, found);
  if (goes_on() && command && !runs.is_same_code) {
    if (const std::optional<EnergyChange> change = sides.compare_command(*command))
      timing.of_command = {.head = change->base_joules * change->ratio, .base = change->base_joules};
  }
  if (goes_on()) sides.compare_tests(counted);
  sides.explain(why_nothing_ran(context, request, runs, found));
  if (budget) {
    timing.budget_left = {budget->unit, std::max(budget->amount - context.allowance->spent(),
                                                 (1 - share_for_tests) * budget->amount)};
  }
  context.allowance.reset();
  if (found.change && !runs.new_module.empty())
    context.warn(
        fmt::format("The base has no module {}, so there are no totals for the base.", runs.new_module));
  timing.cost = tally.so_far();
  return timing;
}

}  // namespace joulegate::compare

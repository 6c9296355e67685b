#include "compare/timing.hpp"

#include <fmt/core.h>

#include "compare/energy_caps.hpp"
#include "compare/sides.hpp"
#include "compare/stalls.hpp"
#include "energy/tally.hpp"

namespace joulegate::compare {
namespace {

std::string why_nothing_ran(const RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                            const Measurement& found) {
  if (!request.base) return "the base cannot be built";
  if (!found.stalls.empty()) return stall_fault;
  if (!runs.new_module.empty()) return "the base has no module " + runs.new_module;
  if (runs.is_same_code) return "no class, resource or dependency differs from the base";
  if (context.is_out_of_time()) return testrun::out_of_time;
  return "no test that passes on the base, and no generated call, reaches the changed code";
}

}  // namespace

Timing time_sides(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                  const std::vector<ClassCalls>& calls) {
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
  if (found.stalls.empty())
    measure_caps(context, request, runs.head_joules, command ? &*command : nullptr, found);
  const auto goes_on = [&] { return request.base && found.stalls.empty(); };

  Sides sides(context, request, found);
  if (goes_on() && command && !runs.is_same_code) {
    if (const std::optional<EnergyChange> change = sides.compare_command(*command))
      timing.of_command = {.head = change->base_joules * change->ratio, .base = change->base_joules};
  }
  if (goes_on()) sides.compare_tests(runs.workloads);
  if (goes_on()) sides.compare_calls(calls);
  sides.explain(why_nothing_ran(context, request, runs, found));
  if (found.change && !runs.new_module.empty())
    context.warn(
        fmt::format("The base has no module {}, so there are no totals for the base.", runs.new_module));
  timing.cost = tally.so_far();
  return timing;
}

}  // namespace joulegate::compare

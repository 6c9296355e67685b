#include "compare/energy_caps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config/scopes.hpp"
#include "testrun/module_tests.hpp"

namespace joulegate::compare {
namespace {

std::vector<double> repeat_until_settled(RunContext& context, double max_energy,
                                         const std::function<std::optional<double>()>& run) {
  std::vector<double> runs;
  while (judge_total(runs, max_energy) == Outcome::Inconclusive) {
    context.tell(fmt::format("running all tests for max_energy: run {}", runs.size() + 1));
    const std::optional<double> joules = run();
    if (!joules) break;
    runs.push_back(*joules);
  }
  return runs;
}

std::vector<double> run_modules(RunContext& context, const std::vector<Module>& modules, double max_energy) {
  std::vector<ModuleTests> all;
  all.reserve(modules.size());
  for (const Module& module : modules) all.emplace_back(context, module, "head");
  return repeat_until_settled(context, max_energy, [&]() -> std::optional<double> {
    double sum = 0;
    for (ModuleTests& tests : all) {
      const std::optional<double> joules = tests.run_for_joules();
      if (!joules) return std::nullopt;
      sum += *joules;
    }
    return sum;
  });
}

}  // namespace

void measure_caps(RunContext& context, const MeasureRequest& request, const TestRuns& runs,
                  TestCommand* command, Measurement& measurement) {
  // After a first run that did not finish, another would only wait for the same test.
  const auto run_all = [&](const std::vector<Module>& modules, double max_energy) {
    const bool can_finish = std::ranges::all_of(runs.head_modules, [&](const ModuleTests& tests) {
      return tests.last_run().finished() ||
             std::ranges::count(modules, tests.subject().module.id, &Module::id) == 0;
    });
    return can_finish ? run_modules(context, modules, max_energy) : std::vector<double>{};
  };
  const auto is_affected = [&](const Module& module) {
    return std::ranges::any_of(
        runs.head_modules, [&](const ModuleTests& tests) { return tests.subject().module.id == module.id; });
  };
  if (const std::optional<double> cap = request.limits.max_energy) {
    measurement.all_tests_joules =
        command != nullptr ? repeat_until_settled(context, *cap, [&] { return command->run_on_head(); })
                           : run_all(request.head.modules, *cap);
  }
  for (const ScopedBudget& budget : request.limits.budgets) {
    if (!budget.max_energy) continue;
    std::vector<Module> modules = request.head.modules;
    std::erase_if(modules,
                  [&](const Module& module) { return !config::names_module(budget.scope, module.id); });
    if (modules.empty() || command != nullptr) {
      context.warn(
          fmt::format("The max_energy of {} was not checked, because {}.", budget.scope,
                      modules.empty() ? "it names no module" : "test_command runs all modules as one"));
    } else if (std::ranges::any_of(modules, is_affected)) {
      measurement.budget_runs.push_back(
          {budget.scope, *budget.max_energy, run_all(modules, *budget.max_energy)});
    }
  }
}

}  // namespace joulegate::compare

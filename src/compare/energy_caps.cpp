#include "compare/energy_caps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config/scopes.hpp"
#include "testrun/module_tests.hpp"

namespace joulegate::compare {
namespace {

using FirstRuns = std::map<std::string, std::optional<double>>;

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

std::vector<double> run_modules(RunContext& context, const std::vector<Module>& modules,
                                const FirstRuns& first, double max_energy) {
  double first_sum = 0;
  std::size_t known = 0;
  for (const Module& module : modules) {
    const auto run = first.find(module.id);
    if (run == first.end()) continue;
    if (!run->second) return {};
    first_sum += *run->second;
    ++known;
  }
  // Coverage only adds energy, so a run that was within the limit even with it needs no repeat.
  if (known == modules.size() && first_sum <= max_energy) return {first_sum};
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

void measure_caps(RunContext& context, const MeasureRequest& request, const FirstRuns& head_joules,
                  TestCommand* command, Measurement& measurement) {
  if (const std::optional<double> cap = request.limits.max_energy) {
    measurement.all_tests_joules =
        command != nullptr ? repeat_until_settled(context, *cap, [&] { return command->run_on_head(); })
                           : run_modules(context, request.head.modules, head_joules, *cap);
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
    } else if (std::ranges::any_of(modules,
                                   [&](const Module& module) { return head_joules.contains(module.id); })) {
      measurement.budget_runs.push_back(
          {budget.scope, *budget.max_energy, run_modules(context, modules, head_joules, *budget.max_energy)});
    }
  }
}

}  // namespace joulegate::compare

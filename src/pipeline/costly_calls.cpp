#include "pipeline/costly_calls.hpp"

#include <algorithm>

#include "compare/renamed_code.hpp"
#include "support/vectors.hpp"

namespace joulegate::pipeline {
namespace {

constexpr double share_for_searching = 0.6;
constexpr double longest_search = 12;  // CPU-seconds

std::vector<fs::path> main_class_path(const Module& module) {
  std::vector<fs::path> entries{module.classes};
  append(entries, module.dependencies);
  return entries;
}

// One call must link on both sides, so the base gets head's names.
std::vector<fs::path> renamed_class_path(testrun::RunContext& context, const Module& base,
                                         const Renames& renames) {
  std::vector<fs::path> entries = main_class_path(base);
  if (renames.empty()) return entries;
  testrun::Subject main_code{base, base.sibling_outputs};
  main_code.module.test_classes = base.classes;
  const fs::path folder = context.new_path("renamed-base");
  fs::create_directories(folder);
  compare::write_renamed_tests(main_code, renames, folder);
  entries.insert(entries.begin(), folder);
  return entries;
}

Budget without_joules(Budget budget, const energy::Meter& meter) {
  if (budget.unit != Budget::Unit::Joules) return budget;
  return {Budget::Unit::CpuSeconds, budget.amount / meter.joules_per_cpu_second()};
}

Budget budget_for_searching(const std::optional<Budget>& left, const energy::Meter& meter) {
  if (!left) return {Budget::Unit::CpuSeconds, longest_search};
  if (left->unit == Budget::Unit::Evaluations) return {left->unit, share_for_searching * left->amount};
  const double seconds = without_joules(*left, meter).amount;
  return {Budget::Unit::CpuSeconds,
          std::min(share_for_searching * seconds, std::max(longest_search, seconds / 5))};
}

}  // namespace

CostRequest cost_request(testrun::RunContext& context, const Workspace& workspace, const Builds& builds,
                         const MeasureRequest& request, const std::vector<ClassSeeds>& seeds,
                         const compare::Timing& timing) {
  CostRequest wanted{.jdk = request.jdk,
                     .budget = budget_for_searching(timing.budget_left, context.meter),
                     .seed = workspace.settings.run.seed.value,
                     .max_call_increase = request.limits.max_call_increase,
                     .has_exceptions = !request.limits.accepted.empty() || !request.limits.budgets.empty()};
  if (!request.base || timing.found.is_over() || !timing.found.stalls.empty()) return wanted;
  // A change cannot hide a class by excluding it.
  const auto selects = [&workspace](const std::string& name) {
    return workspace.on_base.generation.selects(name) || workspace.settings.generation.selects(name);
  };
  for (const TouchedModule& touched : request.touched) {
    const Module& head = *std::ranges::find(request.head.modules, touched.id, &Module::id);
    const auto base = std::ranges::find(request.base->modules, head.id, &Module::id);
    const bool has_base = base != request.base->modules.end();
    CostModule module{.id = head.id,
                      .class_path = main_class_path(head),
                      .test_classes = head.test_classes,
                      .libraries_differ = has_base && touched.dependencies_changed,
                      .selects = selects};
    for (const ClassChange& change : builds.changes.classes) {
      if (change.module != head.id || change.kind == ChangeKind::Deleted ||
          change.origin != ClassOrigin::JavaSource || !selects(change.name))
        continue;
      const auto its = std::ranges::find(seeds, ModuleClass{head.id, change.name}, &ClassSeeds::target);
      module.classes.push_back({change.name, change.kind == ChangeKind::Added, change.methods,
                                its == seeds.end() ? std::vector<std::string>{} : its->tests});
    }
    if (module.classes.empty() && !module.libraries_differ) continue;
    if (has_base) module.base_class_path = renamed_class_path(context, *base, request.renames);
    wanted.modules.push_back(std::move(module));
  }
  if (!wanted.modules.empty()) wanted.counted_jdk = context.counted_jdk();
  return wanted;
}

CostRequest steep_methods_request(testrun::RunContext& context, const config::Settings& settings,
                                  const Project& project, const std::vector<ClassChange>& classes,
                                  Shard shard) {
  constexpr double share_of_the_night = 0.1;
  constexpr int numbers_of_a_shard = 1000;  // so that merge can put all reproducers into one folder
  Budget budget = without_joules(
      settings.measure.budget.value.value_or(settings.generation.nightly_budget.value), context.meter);
  budget.amount *= (settings.measure.budget.value ? 1 : share_of_the_night) / shard.count;
  CostRequest wanted{.jdk = context.jdk,
                     .budget = budget,
                     .seed = settings.run.seed.value,
                     .first_number = 1 + (shard.index - 1) * numbers_of_a_shard};
  for (const Module& module : project.modules) {
    CostModule whole{
        .id = module.id, .class_path = main_class_path(module), .test_classes = module.test_classes};
    for (const ClassChange& each : classes) {
      if (each.module == module.id && each.origin == ClassOrigin::JavaSource &&
          settings.generation.selects(each.name))
        whole.classes.push_back({each.name});
    }
    if (!whole.classes.empty()) wanted.modules.push_back(std::move(whole));
  }
  if (!wanted.modules.empty()) wanted.counted_jdk = context.counted_jdk();
  return wanted;
}

std::optional<Budget> budget_after(const CostResult& found, std::optional<Budget> budget,
                                   const energy::Meter& meter) {
  if (!budget) return budget;
  budget->amount -= budget->unit == Budget::Unit::Evaluations ? static_cast<double>(found.evaluations)
                    : budget->unit == Budget::Unit::Joules ? found.cpu_seconds * meter.joules_per_cpu_second()
                                                           : found.cpu_seconds;
  return budget;
}

}  // namespace joulegate::pipeline

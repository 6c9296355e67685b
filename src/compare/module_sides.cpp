#include "compare/module_sides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compare/stalls.hpp"

namespace joulegate::compare {
namespace {

const Module* on_base(const MeasureRequest& request, const std::string& id) {
  if (!request.base) return nullptr;
  const auto module = std::ranges::find(request.base->modules, id, &Module::id);
  return module == request.base->modules.end() ? nullptr : &*module;
}

ModuleRun run_head(RunContext& context, ModuleTests& tests, const Affected& affected) {
  context.tell(fmt::format("running the tests of {} on head", affected.module->id));
  ModuleRun run = tests.run(affected.changed_classes, true);
  if (!tests.last_run().is_broken) return run;
  throw JobError(
      fmt::format("the tests of {} cannot be run: {}. Check the options of their JVM, such as argLine. If "
                  "only the build can "
                  "run them, set "
                  "JOULEGATE_TEST_COMMAND, or merge a test_command in [measure] first.",
                  affected.module->id, tests.last_run().fault));
}

void mark_old_failures(std::vector<TestResult>& head, const std::vector<TestResult>& base) {
  for (const TestResult& old : base) {
    if (!old.failed()) continue;
    for (TestResult& test : head)
      test.fails_on_base |= test.test_class == old.test_class && (old.name.empty() || test.name == old.name);
  }
}

}  // namespace

ModuleSides run_both_sides(RunContext& context, const MeasureRequest& request, const Affected& affected,
                           const TimeSpent& earlier) {
  const Module& module = *affected.module;
  const Module* base_module = on_base(request, module.id);
  if (base_module == nullptr) {
    context.restart_clock(earlier.on_head);
    ModuleSides sides{ModuleTests(context, module, "head")};
    sides.head = run_head(context, sides.head_tests, affected);
    return sides;
  }

  context.tell(fmt::format("running the tests of {} on the base", module.id));
  const Clock::time_point start = Clock::now();
  context.restart_clock(earlier.on_head + earlier.on_base);
  std::optional<ModuleTests> base(std::in_place, context, *base_module, "the base");
  ModuleRun base_run = base->run(affected.changed_classes, false);
  if (base->last_run().is_broken) {
    // The change may be the one that mends the JVM's options.
    Module mended = *base_module;
    mended.tests.jvm_arguments = module.tests.jvm_arguments;
    base_run = base.emplace(context, mended, "the base").run(affected.changed_classes, false);
  }
  const Clock::duration time_on_base = Clock::now() - start;

  context.restart_clock(earlier.on_head);
  ModuleSides sides{.head_tests = ModuleTests(context, module, "head", &*base),
                    .base = base_run,
                    .workload = base_tests_on_both(context, *base, module, request.renames),
                    .time_on_base = time_on_base};
  ModuleTests& head = sides.head_tests;
  if (affected.code_differs()) head.set_time_limits(time_limits_for_head(context, base->last_run()));
  sides.head = run_head(context, head, affected);
  if (const std::optional<TestName> overdue = head.last_run().overdue) {
    sides.stalls = stalls_behind(context, *sides.workload, *overdue);
    head.set_time_limits({});
    if (sides.stalls.empty()) sides.head = run_head(context, head, affected);
  }
  head.set_time_limits({});
  mark_old_failures(sides.head.tests, base_run.tests);

  if (!affected.code_differs()) return sides;
  if (sides.stalls.empty())
    sides.stalls = stalls_of_head(context, *sides.workload, base->last_run(), head.last_run());
  sides.lost_tests = choose_tests(*sides.workload, *base, head.last_run().findings, request.renames,
                                  affected.resources_or_dependencies_changed);
  sides.lost_tests.insert(sides.lost_tests.end(), base->passed_over().begin(), base->passed_over().end());
  if (base->last_run().is_broken) sides.lost_tests.push_back("the tests of " + module.id);
  return sides;
}

}  // namespace joulegate::compare

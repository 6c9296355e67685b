#include "compare/module_sides.hpp"

#include <algorithm>

#include "compare/run_joules.hpp"
#include "compare/stalls.hpp"
#include "support/vectors.hpp"

namespace joulegate::compare {
namespace {

const Module* on_base(const MeasureRequest& request, const std::string& id) {
  if (!request.base) return nullptr;
  const auto module = std::ranges::find(request.base->modules, id, &Module::id);
  return module == request.base->modules.end() ? nullptr : &*module;
}

BaseRun run_base_somehow(RunContext& context, const MeasureRequest& request, Module module,
                         const Affected& affected) {
  BaseRun base = run_base(context, request, module, affected.changed_classes);
  if (!base.tests.last_run().is_broken) return base;
  // The change may be the one that mends the JVM's options.
  module.tests.jvm_arguments = affected.module->tests.jvm_arguments;
  BaseRun mended{ModuleTests(context, module, "the base")};
  mended.outcome = mended.tests.run(affected.changed_classes, false);
  return mended;
}

// A stored result may be out of date, as with a test that depends on the day.
testrun::Findings findings_on_base_now(RunContext& context, const BaseRun& base, const TestRun& on_head) {
  std::set<TestName> failed;
  for (const auto& [test, finding] : on_head.findings) {
    if (finding.result.failed() && !finding.result.flaky && base.tests.last_run().times.contains(test))
      failed.insert(test);
  }
  testrun::Findings findings;
  if (base.is_stored && !failed.empty() && on_head.finished())
    findings =
        testrun::run_tests(context, base.tests.subject(), {base.tests.plan().narrowed_to(failed)}).findings;
  findings.insert(base.tests.last_run().findings.begin(), base.tests.last_run().findings.end());
  return findings;
}

void mark_old_failures(std::vector<TestResult>& head, const testrun::Findings& base) {
  for (const auto& [old, finding] : base) {
    if (!finding.result.failed()) continue;
    for (TestResult& test : head)
      test.fails_on_base |= test.test_class == old.owner && (old.method.empty() || test.name == old.method);
  }
}

// Suites that do not compile have no findings.
void mark_old_compile_errors(std::vector<TestResult>& head, const std::vector<TestResult>& base) {
  for (const TestResult& old : base) {
    for (TestResult& test : head)
      test.fails_on_base |= old.status == TestStatus::DoesNotCompile && test.test_class == old.test_class;
  }
}

void choose_and_count(RunContext& context, const MeasureRequest& request, const Affected& affected,
                      const CountedSides& both, ModuleSides& sides) {
  const ModuleTests& base = both.base.tests;
  const TestRun& on_head = both.head.last_run();
  Workload& workload = sides.compared->workload;
  const bool is_counted = both.base.counts() && on_head.counts;
  const std::set<TestName> indirect = is_counted ? indirectly_affected(both) : std::set<TestName>{};
  sides.lost_tests =
      choose_tests(workload, base, on_head.findings, request.renames, [&](const TestName& test) {
        return affected.resources_or_dependencies_changed || indirect.contains(test);
      });
  append(sides.lost_tests, base.passed_over());
  if (base.last_run().is_broken) sides.lost_tests.push_back("the tests of " + affected.module->id);
  if (!is_counted || !sides.stalls.empty() || !context.settings.test_command.empty()) return;
  sides.compared->counted = count_like_for_like(context, both, workload);
  sides.stalls = std::exchange(workload.stalls, {});
  append(sides.lost_tests, take_dropped(context, workload));
}

}  // namespace

ModuleSides run_both_sides(RunContext& context, const MeasureRequest& request, const Affected& affected,
                           const TimeSpent& earlier, EditFinder& edit_finder) {
  const Module& module = *affected.module;
  const std::vector<std::string>& watched = affected.changed_classes;
  const Module* base_module = on_base(request, module.id);
  if (base_module == nullptr) {
    context.restart_clock(earlier.on_head);
    ModuleSides sides{ModuleTests(context, module, "head")};
    sides.head = run_head_uncounted(context, sides.head_tests, watched).outcome;
    return sides;
  }

  const Clock::time_point start = Clock::now();
  context.restart_clock(earlier.on_head + earlier.on_base);
  BaseRun base = run_base_somehow(context, request, *base_module, affected);
  const Clock::duration time_on_base = Clock::now() - start;

  context.restart_clock(earlier.on_head);
  ModuleSides sides{
      .head_tests = ModuleTests(context, module, "head", &base.tests),
      .compared = ComparedModule{base_tests_on_both(context, base.tests, module, request.renames)},
      .time_on_base = time_on_base};
  ModuleTests& tests = sides.head_tests;
  const Workload& workload = sides.compared->workload;
  const ModuleEdits edits = base.counts() ? edit_finder.find(*base_module, module) : ModuleEdits{};
  if (affected.code_differs()) tests.set_time_limits(time_limits_for_head(context, base.tests.last_run()));
  const auto run_head = [&] {
    return base.counts() ? run_head_counted(context, tests, watched, base, edits)
                         : run_head_uncounted(context, tests, watched);
  };
  HeadRun head = run_head();
  if (const std::optional<TestName> overdue = tests.last_run().overdue) {
    sides.stalls = stalls_behind(context, workload, *overdue);
    tests.set_time_limits({});
    if (sides.stalls.empty()) head = run_head();
  }
  tests.set_time_limits({});
  make_joules_comparable(base, tests.last_run(), head);
  sides.base = base.outcome;
  sides.head = head.outcome;
  sides.head.reused_tests =
      static_cast<int>(std::ranges::count_if(tests.last_run().findings, [&](const auto& each) {
        return head.reused_roots.contains(each.first.root);
      }));
  mark_old_failures(sides.head.tests, findings_on_base_now(context, base, tests.last_run()));
  forget_if_outdated(request, base, tests.last_run());
  mark_old_compile_errors(sides.head.tests, base.outcome.tests);
  if (!affected.code_differs()) return sides;

  if (sides.stalls.empty())
    sides.stalls = stalls_of_head(context, workload, base.tests.last_run(), tests.last_run());
  choose_and_count(context, request, affected, {base, tests, head.reused_roots, edits}, sides);
  return sides;
}

}  // namespace joulegate::compare

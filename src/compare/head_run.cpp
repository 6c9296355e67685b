#include "compare/head_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compare/counting.hpp"
#include "compare/test_selection.hpp"
#include "support/error.hpp"
#include "support/vectors.hpp"

namespace joulegate::compare {
namespace {

void add_from_base(TestRun& run, const TestRun& base, const std::set<std::string>& roots) {
  if (roots.empty()) return;
  testrun::RunCounts& counts = *run.counts;
  const int first_method = static_cast<int>(counts.methods.size());
  append(counts.methods, base.counts->methods);
  for (const auto& [test, finding] : base.findings) {
    if (roots.contains(test.root)) run.findings[test] = {finding.result};
  }
  for (const auto& [test, its] : base.counts->tests) {
    if (!roots.contains(test.root)) continue;
    for (int& method : (counts.tests[test] = its).methods) method += first_method;
  }
  // JaCoCo passes over the data of classes whose bytes have changed.
  for (const auto& [root, data] : base.counts->coverage) {
    if (root.empty() || roots.contains(root)) counts.coverage[root] += data;
  }
}

// It may need a test that was left out to run before it.
bool has_new_failure(const TestRun& run, const ModuleTests& tests, const TestRun& base) {
  return std::ranges::any_of(run.findings, [&](const auto& each) {
    const auto before = base.findings.find(each.first);
    return each.second.result.failed() && !each.second.result.flaky &&
           (before == base.findings.end() || !before->second.result.failed()) &&
           std::ranges::count(tests.hand_written().classes, each.first.root, &testrun::TestClass::name) > 0;
  });
}

// Then a test that was left out would run it, and cover what the base's data credits to another.
bool misses_an_initializer(const TestRun& run, const TestRun& base,
                           const std::set<std::string>& reused_roots) {
  std::set<std::string_view> started;
  for (const int method : run.counts->shared_methods) started.insert(run.counts->methods[method]);
  return std::ranges::any_of(base.counts->tests, [&](const auto& test) {
    return !test.first.root.empty() && !reused_roots.contains(test.first.root) &&
           std::ranges::any_of(test.second.methods, [&](int method) {
             const std::string& name = base.counts->methods[method];
             return name.ends_with(".<clinit>") && !started.contains(name);
           });
  });
}

}  // namespace

HeadRun run_head_uncounted(RunContext& context, ModuleTests& tests,
                           const std::vector<std::string>& watched_classes) {
  const std::string& id = tests.subject().module.id;
  context.tell(fmt::format("running the tests of {} on head", id));
  ModuleRun run = tests.run(watched_classes, true);
  if (!tests.last_run().is_broken) return {run};
  throw JobError(
      fmt::format("the tests of {} cannot be run: {}. Check the options of their JVM, such as argLine. If "
                  "only the build can "
                  "run them, set JOULEGATE_TEST_COMMAND, or merge a test_command in [measure] first.",
                  id, tests.last_run().fault));
}

HeadRun run_head_counted(RunContext& context, ModuleTests& tests,
                         const std::vector<std::string>& watched_classes, const BaseRun& base,
                         const ModuleEdits& edits) {
  const Module& module = tests.subject().module;
  const TestRun& on_base = base.tests.last_run();
  const ReachMap reach(edits, *on_base.counts);
  const auto run_without = [&](const std::set<std::string>& roots) {
    testrun::CountOrder order{tests.plans(), testrun::classes_to_cover(module, {}), edits.head_root};
    std::erase_if(order.plans.front().classes,
                  [&](const testrun::TestClass& each) { return roots.contains(each.name); });
    if (!roots.empty()) order.recount_above = units_to_recount(on_base, reach);
    const std::size_t all = tests.plan().classes.size();
    context.tell(roots.empty() ? fmt::format("running the tests of {} on head", module.id)
                               : fmt::format("running {} of the {} test classes of {} on head",
                                             all - roots.size(), all, module.id));
    return try_counting(context, tests.subject(), order);
  };

  std::set<std::string> reused = unaffected_roots(edits, reach, base.tests, tests);
  TestRun run = run_without(reused);
  if (!reused.empty() && run.finished() &&
      (has_new_failure(run, tests, on_base) || misses_an_initializer(run, on_base, reused)))
    run = run_without(reused = {});
  if (run.overdue) return {tests.take_overdue(std::move(run))};
  if (!run.finished()) {
    HeadRun uncounted = run_head_uncounted(context, tests, watched_classes);
    warn_if_only_counting_failed(context, tests, run.fault);
    return uncounted;
  }
  add_from_base(run, on_base, reused);
  return {tests.take_counted(std::move(run), watched_classes), reused};
}

std::map<TestName, double> units_to_recount(const TestRun& base, const ReachMap& reach) {
  constexpr double noise = 1.02;
  constexpr double longest_seconds = 0.5;  // the caches are a small part of a longer test
  std::map<TestName, double> units;
  for (const auto& [test, counts] : base.counts->tests) {
    if (!test.root.empty() && reach.of_root(test.root).other_bytes && counts.cpu_seconds < longest_seconds &&
        base.seconds_asleep(test) == 0)
      units[test] = counts.work.units() * noise;
  }
  return units;
}

}  // namespace joulegate::compare

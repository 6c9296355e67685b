#include "testrun/counted_run.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

namespace joulegate::testrun {
namespace {

// What the tests wrote themselves is no input, and the classes in jars are traced by their methods.
void keep_inputs(std::set<std::string>& files, const Module& module, const fs::path& build_root,
                 timespec start) {
  for (const std::string& name : std::exchange(files, {})) {
    const fs::path file = (module.tests.working_directory / name).lexically_normal();
    struct stat status{};
    if (!is_inside(file, build_root) || ::stat(file.c_str(), &status) != 0 ||
        std::ranges::count(module.dependencies, file) > 0)
      continue;
    if (std::pair(status.st_ctim.tv_sec, status.st_ctim.tv_nsec) < std::pair(start.tv_sec, start.tv_nsec))
      files.insert(file.lexically_relative(build_root));
  }
}

void recount(TestJvm& jvm, const CountOrder& order, TestRun& run) {
  const auto is_above = [&](const TestName& test) {
    const auto units = order.recount_above.find(test);
    const auto counts = run.counts->tests.find(test);
    return units != order.recount_above.end() && counts != run.counts->tests.end() &&
           counts->second.work.units() > units->second;
  };
  std::set<TestName> tests;
  for (const auto& [test, finding] : run.findings) {
    if (passed(run.findings, test) && (is_above(test) || is_above(around_tests_of(test.root))))
      tests.insert(test);
  }
  if (tests.empty() || !jvm.prepare(joined(order.plans).narrowed_to(tests)) || !jvm.execute()) return;
  const Findings findings = jvm.take_findings();
  for (const auto& [test, counts] : jvm.take_counts().tests) {
    if (is_above(test) && (test.method.empty() || passed(findings, test)))
      run.counts->tests.at(test).work_again = counts.work;
  }
}

TestRun run_in_one_jvm(RunContext& context, const Subject& subject, const CountOrder& order) {
  timespec start{};
  ::clock_gettime(CLOCK_REALTIME, &start);
  TestJvm jvm(context, subject, order.covered_classes);
  const bool finished = std::ranges::all_of(order.plans, [&](const Plan& plan) {
    return plan.classes.empty() || (jvm.prepare(plan) && jvm.execute());
  });
  TestRun run{.findings = jvm.take_findings(), .times = jvm.times()};
  if (const auto engine = run.findings.extract(TestName{}); engine && engine.mapped().result.failed())
    run.fault = engine.mapped().result.message;
  if (!finished) run.fault = jvm.fault();
  if (!finished && jvm.is_overdue()) run.overdue = jvm.culprit();
  if (!run.finished()) return run;

  RunCounts& counts = run.counts.emplace(jvm.take_counts());
  run.cpu_seconds = jvm.cpu_seconds();
  run.joules = jvm.joules_so_far();
  counts.busy_threads = jvm.find_busy_threads().size();
  keep_inputs(counts.shared_files, subject.module, order.build_root, start);
  for (auto& [test, its] : counts.tests) keep_inputs(its.files, subject.module, order.build_root, start);
  recount(jvm, order, run);
  jvm.finish();
  return run;
}

TestRun run_in_its_jvms(RunContext& context, const Subject& subject, CountOrder order) {
  TestRun run{.counts = RunCounts{}};
  for (std::vector<Plan>& share : split_among_jvms(order.plans, subject.classes_per_jvm())) {
    order.plans = std::move(share);
    if (run.finished()) run.add(run_in_one_jvm(context, subject, order));
  }
  return run;
}

std::set<TestName> tests_that(const Findings& findings, bool (*holds)(const TestResult&)) {
  std::set<TestName> tests;
  for (const auto& [test, finding] : findings) {
    if (holds(finding.result)) tests.insert(test);
  }
  return tests;
}

// A test that fails with counters, passes without, and fails with them again is not flaky.
void excuse_uncountable(RunContext& context, Subject subject, const CountOrder& order, TestRun& run) {
  const Plan all = joined(order.plans);
  subject.is_counted = false;
  const TestRun plain = mark_flaky(context, subject, all, run.findings, order.covered_classes);
  const std::set<TestName> flaky =
      tests_that(run.findings, [](const TestResult& result) { return result.flaky; });
  if (flaky.empty()) return;
  subject.is_counted = true;
  const TestRun again = run_in_its_jvms(context, subject, {{all.narrowed_to(flaky)}});
  for (const TestName& test : flaky) {
    const auto second = again.findings.find(test);
    if (second == again.findings.end() || !second->second.result.failed()) continue;
    run.findings.erase(test);
    run.counts->untraced_roots.insert(test.root);
    for (const auto& [passing, finding] : plain.findings) {
      if (passing != test && !(test.method.empty() && passing.root == test.root)) continue;
      run.findings[passing] = finding;
      run.times.try_emplace(passing, plain.times.at(passing));
      run.counts->uncountable.insert(passing);
    }
  }
  if (run.counts->uncountable.empty()) return;
  for (const fs::path& file : plain.coverage_files) run.counts->coverage[""] += read_file(file);
}

}  // namespace

TestRun run_counted(RunContext& context, Subject subject, const CountOrder& order) {
  if (joined(order.plans).classes.empty()) return {.counts = RunCounts{}};
  subject.is_counted = true;
  TestRun run = run_in_its_jvms(context, subject, order);
  if (run.finished()) excuse_uncountable(context, subject, order, run);
  return run;
}

}  // namespace joulegate::testrun

#include "testrun/test_run.hpp"

#include "testrun/coverage_data.hpp"

#include <fmt/core.h>

namespace joulegate::testrun {
namespace {

bool run_plans(RunContext& context, TestJvm& jvm, const std::vector<Plan>& plans,
               std::vector<fs::path>* coverage_files) {
  for (const Plan& plan : plans) {
    if (!plan.classes.empty() && !(jvm.prepare(plan) && jvm.execute())) return false;
    if (coverage_files != nullptr &&
        !jvm.dump_coverage(coverage_files->emplace_back(context.new_exchange_path("coverage.exec")))) {
      return false;
    }
  }
  return true;
}

void leave_out(Plan& plan, const TestName& culprit, const Findings& finished) {
  // A custom runner may ignore filters. Dropping its class makes sure that every new JVM gets further.
  if (culprit.method.empty() || plan.omitted.contains(culprit))
    std::erase_if(plan.classes, [&](const TestClass& each) { return each.name == culprit.root; });
  for (const auto& [test, finding] : finished) plan.omitted.insert(test);
}

std::size_t class_count(const std::vector<Plan>& plans) {
  std::size_t count = 0;
  for (const Plan& plan : plans) count += plan.classes.size();
  return count;
}

TestRun run_until_done(RunContext& context, const Subject& subject, std::vector<Plan> plans,
                       const std::vector<std::string>& covered_classes) {
  TestRun run;
  while (class_count(plans) > 0) {
    const bool covers = run.finished() && !covered_classes.empty();
    TestJvm jvm(context, subject, covered_classes);
    const bool finished = run_plans(context, jvm, plans, covers ? &run.coverage_files : nullptr);
    const std::size_t known_tests = run.findings.size();
    for (const auto& [test, finding] : jvm.take_findings()) add_finding(run.findings, test, finding);
    run.times.insert(jvm.times().begin(), jvm.times().end());
    if (finished) {
      run.joules = jvm.finish();
      break;
    }
    const std::optional<TestName>& culprit = jvm.culprit();
    if (run.finished())
      run.fault = culprit ? fmt::format("in {}, {}", culprit->owner, jvm.fault()) : jvm.fault();
    if (!culprit) {
      run.is_broken = !context.is_out_of_time();
      run.fault = jvm.fault();
      break;
    }
    // One endless loop is reached by many tests, and waiting for each would tell nothing new.
    if (jvm.is_overdue()) {
      run.overdue = culprit;
      break;
    }
    const std::size_t classes = class_count(plans);
    for (Plan& plan : plans) leave_out(plan, *culprit, run.findings);
    if (class_count(plans) == classes && run.findings.size() == known_tests) break;
  }
  // A failure that belongs to no class is the engine's: there is no telling which tests it kept from running.
  if (const auto engine = run.findings.extract(TestName{}); engine && engine.mapped().result.failed()) {
    run.fault = engine.mapped().result.message;
    run.is_broken = true;
  }
  return run;
}

}  // namespace

double TestRun::seconds_asleep(const TestName& test) const {
  constexpr double least_seconds = 0.3, busy_machine = 4;
  const auto time = times.find(test);
  const auto counted = counts->tests.find(test);
  if (time == times.end() || counted == counts->tests.end()) return 0;
  const double awake = counted->second.cpu_seconds + counted->second.other_cpu_seconds;
  const double seconds = std::chrono::duration<double>(time->second).count();
  return seconds > least_seconds + busy_machine * awake ? seconds - awake : 0;
}

void TestRun::add(TestRun more) {
  for (const auto& [test, finding] : more.findings) add_finding(findings, test, finding);
  if (finished()) fault = more.fault;
  is_broken |= more.is_broken;
  if (!overdue) overdue = more.overdue;
  times.merge(more.times);
  joules += more.joules;
  cpu_seconds += more.cpu_seconds;
  if (!more.counts) counts.reset();
  if (counts) counts->add(std::move(*more.counts));
}

TestRun run_tests(RunContext& context, const Subject& subject, const std::vector<Plan>& plans,
                  const std::vector<std::string>& covered_classes) {
  TestRun run;
  std::vector<std::vector<fs::path>> coverage(plans.size());
  for (std::vector<Plan>& share : split_among_jvms(plans, subject.classes_per_jvm())) {
    TestRun part = run_until_done(context, subject, std::move(share), covered_classes);
    for (std::size_t index = 0; index < part.coverage_files.size(); ++index)
      coverage.at(index).push_back(part.coverage_files[index]);
    run.add(std::move(part));
    if (run.is_broken || run.overdue || (!run.finished() && context.is_out_of_time())) break;
  }
  for (const std::vector<fs::path>& files : coverage) {
    if (!files.empty())
      run.coverage_files.push_back(files.size() == 1 ? files[0] : join_coverage(context, files));
  }
  return run;
}

TestRun mark_flaky(RunContext& context, const Subject& subject, const Plan& plan, Findings& findings,
                   const std::vector<std::string>& covered_classes) {
  std::set<TestName> failed;
  for (const auto& [test, finding] : findings) {
    if (finding.result.status == TestStatus::Failed) failed.insert(test);
  }
  if (failed.empty() || context.is_out_of_time()) return {};
  TestRun again = run_tests(context, subject, {plan.narrowed_to(failed)}, covered_classes);
  for (const TestName& test : failed) {
    // A class that passes as a whole leaves only its methods' findings.
    const auto outcome = again.findings.find(test);
    findings.at(test).result.flaky = outcome == again.findings.end()
                                         ? test.method.empty() && again.finished()
                                         : outcome->second.result.status == TestStatus::Passed;
  }
  return again;
}

}  // namespace joulegate::testrun

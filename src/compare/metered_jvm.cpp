#include "compare/metered_jvm.hpp"

#include <algorithm>
#include <array>

#include "compare/stalls.hpp"

namespace joulegate::compare {
namespace {

bool class_failed(const testrun::Findings& findings, const TestName& test) {
  return std::ranges::any_of(std::array{test.root, test.owner}, [&](const std::string& owner) {
    const auto found = findings.find({test.root, owner, ""});
    return found != findings.end() && found->second.result.failed();
  });
}

}  // namespace

Subject ready_for_sampling(Subject side, const Jdk& jdk) {
  std::vector<std::string>& options = side.module.tests.jvm_arguments;
  options.insert(options.begin(), "-XX:+UseCountedLoopSafepoints");
  if (jdk.version >= 10) options.insert(options.begin(), "-XX:LoopStripMiningIter=1000");
  return side;
}

MeteredJvm::MeteredJvm(RunContext& context, Workload& workload, const Subject& side)
    : context_(context), workload_(workload), jvm_(context, ready_for_sampling(side, context.jdk)) {}

bool MeteredJvm::warm_up() {
  if (jvm_.prepare({.classes = {{"joulegate.runner.WarmUp"}}}) && jvm_.execute()) return true;
  fault_ = jvm_.fault();
  return false;
}

std::optional<Joules> MeteredJvm::first_run() {
  const std::set<TestName> before = workload_.tests;
  std::optional<Joules> joules = run(workload_.tests, 1);
  for (const TestName& test : before) {
    if (workload_.tests.contains(test)) continue;
    workload_.repeatable.erase(test);
    workload_.dropped.insert(test);
  }
  return joules;
}

std::optional<Joules> MeteredJvm::repeat(int runs) { return run(workload_.repeatable, runs); }

StackSamples MeteredJvm::sample_warm_runs() {
  constexpr double sampling_time = 0.4;  // CPU-seconds
  const Clock::time_point latest = Clock::now() + std::chrono::seconds(5);
  if (!jvm_.start_profile()) return {};
  int runs = 0;
  for (const double end = jvm_.cpu_seconds_without_jit() + sampling_time;
       jvm_.cpu_seconds_without_jit() < end && Clock::now() < latest; ++runs) {
    if (!repeat(1)) return {};
  }
  return take_samples(runs);
}

StackSamples MeteredJvm::sample_first_run() {
  return jvm_.start_profile() && first_run() ? take_samples(1) : StackSamples{};
}

StackSamples MeteredJvm::take_samples(int runs) {
  const fs::path file = context_.new_exchange_path("stacks");
  return jvm_.dump_stacks(file) ? StackSamples{jvm::read_records(read_file(file)), runs} : StackSamples{};
}

MeteredJvm::Leftover MeteredJvm::leftover_work() {
  const energy::Reading start = context_.meter.read();
  const double before = jvm_.cpu_seconds_without_jit();
  std::vector<std::string> threads = jvm_.find_busy_threads();
  if (threads.empty()) return {};
  return {context_.meter.joules(start, context_.meter.read(), jvm_.cpu_seconds_without_jit() - before),
          std::move(threads)};
}

std::optional<Joules> MeteredJvm::run(std::set<TestName>& tests, int runs) {
  Joules joules;
  bool all_passed = true;
  for (const auto& [root, plan] : workload_.plans_for(tests)) {
    const energy::Reading start = context_.meter.read();
    double cpu_seconds = 0;
    for (int count = 0; count < runs; ++count) {
      bool finished = jvm_.prepare(plan);
      const double before = jvm_.cpu_seconds_without_jit();
      finished = finished && jvm_.execute();
      cpu_seconds += jvm_.cpu_seconds_without_jit() - before;
      const bool has_culprit = remove_failed(plan, tests, finished);
      if (!finished && !has_culprit) fault_ = jvm_.fault();
      if (!finished) return std::nullopt;
      // The other classes still run, so that one JVM weeds out all that fail.
      all_passed = all_passed && !has_culprit;
      if (has_culprit) break;
    }
    joules[root] = std::max(context_.meter.joules(start, context_.meter.read(), cpu_seconds) / runs,
                            testrun::least_joules);
  }
  return all_passed ? std::optional(joules) : std::nullopt;
}

bool MeteredJvm::remove_failed(const Plan& plan, std::set<TestName>& tests, bool finished) {
  const testrun::Findings findings = jvm_.take_findings();
  const auto failed = [&](const TestName& test) {
    // After the JVM's end, the tests that did not get their turn are not to blame.
    const bool had_its_turn = finished || findings.contains(test);
    return (had_its_turn && !testrun::passed(findings, test)) || class_failed(findings, test);
  };
  for (const auto& [test, finding] : findings) {
    if (is_stalled(finding.result)) stalled_root_ = test.root;
  }
  std::size_t removed = 0;
  for (const TestName& test : plan.only) removed += failed(test) ? tests.erase(test) : 0;
  return removed > 0;
}

}  // namespace joulegate::compare

#include "compare/stalls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "support/text.hpp"

namespace joulegate::compare {
namespace {

// A class has a finding only if it fails as a whole.
bool got_through(const TestRun& run, const TestName& test) {
  return test.method.empty() ? run.times.contains(test) && !run.findings.contains(test)
                             : testrun::passed(run.findings, test);
}

// Of two runs of the same tests.
std::vector<Stall> stalls_in(const TestRun& on_base, const TestRun& on_head) {
  std::vector<Stall> stalls;
  for (const auto& [test, finding] : on_head.findings) {
    const TestResult& result = finding.result;
    if (!is_stalled(result) || result.flaky || !got_through(on_base, test)) continue;
    stalls.push_back(
        {test.text(), fmt::format("{}, against {:.2g} s on the base", first_line(result.message),
                                  std::chrono::duration<double>(on_base.times.at(test)).count())});
  }
  return stalls;
}

}  // namespace

bool is_stalled(const TestResult& result) {
  if (result.status != TestStatus::Failed) return result.status == TestStatus::Hung;
  // The exception's class, and the words of JUnit's assertTimeout and of JUnit before 4.12.
  const std::string_view type = std::string_view(result.message).substr(0, result.message.find(':'));
  constexpr std::array phrases = {"execution timed out after", "execution exceeded timeout of",
                                  "test timed out after"};
  return type.ends_with("TimeoutException") || type.ends_with("TimedOutException") ||
         std::ranges::any_of(
             phrases, [&](const char* phrase) { return result.message.find(phrase) != std::string::npos; });
}

TestTimes time_limits_after(const RunContext& context, const TestRun& on_base) {
  // What the tests share, such as a Spring context, is started by whichever comes first.
  std::chrono::milliseconds longest{};
  for (const auto& [test, time] : on_base.times) longest = std::max(longest, time);
  TestTimes limits;
  for (const auto& [test, time] : on_base.times) {
    if (got_through(on_base, test)) limits[test] = context.longest_after(time) + 2 * longest;
  }
  return limits;
}

TestTimes time_limits_for_head(const RunContext& context, const TestRun& on_base) {
  TestTimes limits = time_limits_after(context, on_base);
  if (limits.empty()) return limits;
  const std::chrono::milliseconds longest = std::ranges::max(limits | std::views::values);
  for (const auto& [test, time] : on_base.times) limits.try_emplace(test, context.longest_test());
  limits[{}] = longest;
  return limits;
}

std::vector<Stall> confirm_stalls(RunContext& context, const Workload& workload, const std::string& root) {
  context.tell(fmt::format("running {} again, as it does not finish on head", root));
  Plan plan = workload.plan;
  std::erase_if(plan.classes, [&](const testrun::TestClass& each) { return each.name != root; });
  const TestRun on_base = testrun::run_tests(context, workload.base, {plan});
  Subject head = workload.head;
  head.time_limits = time_limits_after(context, on_base);
  return stalls_in(on_base, testrun::run_tests(context, head, {plan}));
}

std::vector<Stall> stalls_behind(RunContext& context, const Workload& workload, const TestName& overdue) {
  const std::optional<TestName> suspect =
      workload.head.time_limits.contains(overdue)
          ? overdue
          : testrun::run_tests(context, workload.head, {workload.plan}).overdue;
  return suspect ? confirm_stalls(context, workload, suspect->root) : std::vector<Stall>{};
}

std::vector<Stall> stalls_of_head(RunContext& context, const Workload& workload, const TestRun& on_base,
                                  TestRun on_head) {
  if (stalls_in(on_base, on_head).empty()) return {};
  const TestRun unedited = testrun::run_tests(context, workload.head, {workload.plan});
  std::erase_if(on_head.findings, [&](const auto& each) { return got_through(unedited, each.first); });
  return stalls_in(on_base, on_head);
}

}  // namespace joulegate::compare

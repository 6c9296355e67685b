#include "gate/gate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "gate/increase.hpp"
#include "model/words.hpp"
#include "support/text.hpp"

namespace joulegate::gate {
namespace {

std::string joules(double amount) {
  return amount >= 100 ? fmt::format("{:.0f} J", amount) : fmt::format("{:.3g} J", amount);
}

std::string what_happened(const TestResult& test) {
  switch (test.status) {
    case TestStatus::EndedJvm: return "ends the JVM";
    case TestStatus::Hung: return "does not finish";
    case TestStatus::DoesNotCompile: return "does not compile: " + first_line(test.message);
    default: return first_line(test.message);
  }
}

BehaviourChange behaviour_change(const TestResult& test) {
  const bool has_values = test.expected && test.actual;
  return {.class_name = test.generated_for,
          .test = test.name.empty() ? simple_name(test.test_class) : test.name,
          .was = has_values ? *test.expected : "passes",
          .now = has_values ? *test.actual : what_happened(test),
          .fails_gate = !test.flaky};
}

std::string full_name(const TestResult& test) {
  return test.name.empty() ? test.test_class : test.test_class + "." + test.name;
}

void check_tests(const std::vector<TestResult>& tests, Verdict& verdict) {
  std::map<std::string, std::vector<const TestResult*>> broken_suites;
  std::vector<std::string> hand_written;
  std::vector<std::string> flaky;
  std::vector<std::string> old;
  for (const TestResult& test : tests) {
    if (!test.failed()) continue;
    if (!test.generated_for.empty() && !test.fails_on_base)
      verdict.behaviour_changes.push_back(behaviour_change(test));
    if (test.flaky) {
      flaky.push_back(full_name(test));
    } else if (test.fails_on_base) {
      old.push_back(full_name(test));
    } else if (!test.generated_for.empty()) {
      broken_suites[test.generated_for].push_back(&test);
    } else {
      const bool is_plain = test.status == TestStatus::Failed;
      hand_written.push_back(full_name(test) + (is_plain ? "" : " (" + what_happened(test) + ")"));
    }
  }
  for (const auto& [class_name, failures] : broken_suites) {
    const std::string what = failures.front()->status == TestStatus::DoesNotCompile
                                 ? "its committed generated suite no longer compiles"
                                 : count_text(failures.size(), "committed generated test") +
                                       (failures.size() == 1 ? " fails" : " fail");
    verdict.reasons.push_back(
        fmt::format("{} has changed: {}; if that is intended, apply tests.patch or run joulegate refresh.",
                    class_name, what));
  }
  if (!hand_written.empty()) {
    verdict.warnings.push_back(fmt::format("{} failed on head: {}.",
                                           count_text(hand_written.size(), "hand-written test"),
                                           some_of(hand_written)));
  }
  if (!old.empty()) {
    verdict.warnings.push_back(fmt::format("{} failed on head, and also on the base: {}.",
                                           count_text(old.size(), "test"), some_of(old)));
  }
  if (!flaky.empty()) {
    verdict.warnings.push_back(fmt::format("{} failed, and then passed in another JVM: {}.",
                                           count_text(flaky.size(), "flaky test"), some_of(flaky)));
  }
}

void check_stalls(const std::vector<Stall>& stalls, Verdict& verdict) {
  if (stalls.empty()) return;
  const std::string others =
      stalls.size() == 1 ? ""
                         : fmt::format(" So it is with {}.", count_text(stalls.size() - 1, "other test"));
  verdict.reasons.push_back(fmt::format("{} passes on the base, and hangs or times out on head: {}.{}",
                                        stalls[0].subject, stalls[0].cause, others));
}

void leave_unchecked(const std::string& key, std::string warning, Verdict& verdict) {
  if (std::ranges::count(verdict.unchecked_limits, key) == 0) verdict.unchecked_limits.push_back(key);
  verdict.warnings.push_back(std::move(warning));
}

// `scope` is empty for all modules.
void check_total(const std::vector<double>& runs, double max_energy, const std::string& scope,
                 const MeterInfo& meter, Verdict& verdict) {
  const std::string where = scope.empty() ? "" : " of " + scope;
  if (runs.empty()) {
    return leave_unchecked(
        "max_energy",
        fmt::format("max_energy was not checked, because no run of all tests{} finished.", where), verdict);
  }
  const Outcome outcome = judge_total(runs, max_energy);
  if (outcome == Outcome::Within) return;
  const std::string finding = fmt::format(
      "All tests{} take {} ({}, the cheapest of {}), over the max_energy of {}", where,
      joules(std::ranges::min(runs)), by_meter(meter), count_text(runs.size(), "run"), joules(max_energy));
  if (outcome == Outcome::Over) {
    verdict.reasons.push_back(finding + ".");
  } else {
    leave_unchecked("max_energy", finding + ", but that is inconclusive from so few runs.", verdict);
  }
}

void check_coverage(const Measurement& measurement, double max_drop, Verdict& verdict) {
  const bool has_base = measurement.base && measurement.base->coverage;
  if (!has_base || !measurement.head.coverage) {
    return leave_unchecked(
        "max_coverage_drop",
        fmt::format("max_coverage_drop was not checked, because there is no coverage of {}.",
                    has_base ? "head" : "the base"),
        verdict);
  }
  constexpr double rounding = 1e-9;  // a drop of exactly the limit passes
  const std::optional<double> base = measurement.base->coverage->branch.ratio();
  const std::optional<double> head = measurement.head.coverage->branch.ratio();
  if (!base || !head || *base - *head <= max_drop + rounding) return;
  verdict.reasons.push_back(fmt::format(
      "Branch coverage fell from {:.2f}% to {:.2f}%, by more than the max_coverage_drop of {:.4g}%.",
      *base * 100, *head * 100, max_drop * 100));
}

void check_changed_coverage(const std::optional<Coverage>& coverage, double least, Verdict& verdict) {
  if (!coverage) {
    return leave_unchecked("min_changed_coverage",
                           "min_changed_coverage was not checked, because there is no coverage of head.",
                           verdict);
  }
  const CoverageCount& lines = coverage->changed_line;
  if (!lines.is_below(least)) return;
  verdict.reasons.push_back(
      fmt::format("The tests run {} of {}, which is under the min_changed_coverage of {:.4g}%.",
                  lines.covered, count_text(lines.total, "changed line"), least * 100));
}

// Or else a change could meet a limit by leaving its code out of the count.
void check_uncounted(const std::vector<std::string>& classes, const Limits& limits, Verdict& verdict) {
  if (classes.empty()) return;
  const std::string warning = fmt::format("This change leaves {} out of JaCoCo's report.", some_of(classes));
  if (limits.max_coverage_drop) leave_unchecked("max_coverage_drop", warning, verdict);
  if (limits.min_changed_coverage) leave_unchecked("min_changed_coverage", warning, verdict);
  verdict.warnings.push_back(warning);
}

}  // namespace

Verdict decide(const Measurement& measurement, const Limits& limits) {
  Verdict verdict{.warnings = measurement.warnings};
  check_stalls(measurement.stalls, verdict);
  check_statements(measurement.statements, verdict);
  check_round_trips(measurement.round_trips, limits, verdict);
  check_increase(measurement, limits, verdict);
  if (limits.max_energy)
    check_total(measurement.all_tests_joules, *limits.max_energy, "", measurement.meter, verdict);
  for (const BudgetRuns& runs : measurement.budget_runs)
    check_total(runs.joules, runs.max_energy, runs.scope, measurement.meter, verdict);
  if ((limits.max_energy || !measurement.budget_runs.empty()) && !measurement.turned_off.empty())
    leave_unchecked("max_energy", "max_energy was checked without the tests that this change turns off.",
                    verdict);
  if (limits.max_coverage_drop) check_coverage(measurement, *limits.max_coverage_drop, verdict);
  if (limits.min_changed_coverage)
    check_changed_coverage(measurement.head.coverage, *limits.min_changed_coverage, verdict);
  check_uncounted(measurement.uncounted, limits, verdict);
  check_tests(measurement.head.tests, verdict);
  return verdict;
}

}  // namespace joulegate::gate

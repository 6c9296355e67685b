#include "compare/sides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compare/profile.hpp"
#include "compare/screening.hpp"
#include "support/text.hpp"

namespace joulegate::compare {
namespace {

std::string not_compared(const std::string& cause) {
  return fmt::format("Energy was not compared: {}.", cause);
}

bool is_worse(const EnergyChange& one, const EnergyChange& other) {
  const auto rank = [](Outcome outcome) {
    return outcome == Outcome::Over ? 2 : outcome == Outcome::Within ? 0 : 1;
  };
  return rank(one.outcome) > rank(other.outcome);
}

}  // namespace

void Sides::take(const Comparison& comparison) {
  if (comparison.is_broken) {
    throw JobError(fmt::format(
        "base and head cannot be compared: {}. Check the job's memory and free space, and run it again.",
        comparison.fault));
  }
  if (!comparison.reckoning) {
    fault_ = comparison.fault;
    return context_.warn(not_compared(fault_));
  }
  const Reckoning& found = *comparison.reckoning;
  const bool goes_first = !result_.change || is_worse(found.change, *result_.change);
  if (goes_first) result_.change = found.change;
  result_.parts.insert(goes_first ? result_.parts.begin() : result_.parts.end(), found.parts.begin(),
                       found.parts.end());
}

std::optional<EnergyChange> Sides::compare_command(TestCommand& command) {
  Comparison comparison = compare_in_pairs(context_, {&command}, request_.limits);
  if (comparison.reckoning) {
    EnergyChange& change = comparison.reckoning->change;
    change.can_fail = std::ranges::none_of(request_.touched, &TouchedModule::tests_changed);
    change.outcome = judge(change, request_.limits);
  }
  take(comparison);
  if (!comparison.reckoning) result_.lost_tests.emplace_back("test_command");
  if (command.stall()) result_.stalls.push_back(*command.stall());
  return result_.change;
}

void Sides::compare_tests(std::vector<Workload> workloads) {
  if (workloads.empty()) return;
  const Comparison comparison = compare_in_pairs(context_, workloads, request_.limits);
  take(comparison);
  std::vector<std::string> dropped;
  for (Workload& workload : workloads) {
    for (const TestName& test : workload.dropped) dropped.push_back(test.text());
    for (const TestName& test : workload.tests) {
      if (!comparison.reckoning) result_.lost_tests.push_back(test.text());
    }
    result_.stalls.insert(result_.stalls.end(), workload.stalls.begin(), workload.stalls.end());
    keep(std::move(workload));
  }
  result_.lost_tests.insert(result_.lost_tests.end(), dropped.begin(), dropped.end());
  if (dropped.empty()) return;
  context_.warn(fmt::format(
      "The energy comparison leaves out {}: the base's version is flaky, or does not pass on head.",
      some_of(dropped)));
}

void Sides::compare_calls(const std::vector<ClassCalls>& calls) {
  std::vector<Workload> workloads;
  std::vector<Stall> stalls;
  for (const Module& head : request_.head.modules) {
    const auto base = std::ranges::find(request_.base->modules, head.id, &Module::id);
    if (base == request_.base->modules.end()) continue;
    Screened screened = screen_calls(context_, request_, *base, head, calls, !result_.change);
    if (!screened.fault.empty())
      lose_calls({.fault = screened.fault, .is_broken = !context_.is_out_of_time()});
    stalls.insert(stalls.end(), screened.workload.stalls.begin(), screened.workload.stalls.end());
    if (!screened.workload.tests.empty()) workloads.push_back(std::move(screened.workload));
  }
  if (!workloads.empty()) {
    const Comparison comparison = compare_in_pairs(context_, workloads, request_.limits);
    comparison.reckoning ? take(comparison) : lose_calls(comparison);
    for (Workload& workload : workloads) keep(std::move(workload));
  }
  // A smaller input that is over the limit tells the same, and names the cause.
  if (!result_.change || result_.change->outcome != Outcome::Over) result_.stalls = stalls;
}

// The sandbox may refuse what a project's JVM needs, which must not cost the tests their verdict.
void Sides::lose_calls(const Comparison& comparison) {
  if (!result_.change) return take(comparison);
  context_.warn(fmt::format("Generated calls were not compared: {}.", comparison.fault));
  result_.lost_tests.emplace_back("the generated calls");
}

void Sides::keep(Workload workload) {
  if (!workload.busy_threads.empty()) {
    context_.warn(fmt::format(
        "Threads keep working on head after the tests have ended, and half a second of that is counted: {}.",
        some_of({workload.busy_threads.begin(), workload.busy_threads.end()})));
  }
  compared_.push_back(std::move(workload));
}

void Sides::explain(const std::string& idle_cause) {
  if (!result_.change) {
    result_.not_compared = not_compared(fault_.empty() ? idle_cause : fault_);
  } else if (result_.change->outcome != Outcome::Within) {
    Causes causes = find_causes(context_, request_, compared_, *result_.change);
    result_.methods = std::move(causes.methods);
    result_.stacks = std::move(causes.stacks);
  }
}

}  // namespace joulegate::compare

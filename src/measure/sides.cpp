#include "measure/sides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "measure/profile.hpp"
#include "measure/screening.hpp"
#include "support/text.hpp"

namespace joulegate::measure {
namespace {

bool is_worse(const EnergyChange& one, const EnergyChange& other) {
  const auto rank = [](Outcome outcome) {
    return outcome == Outcome::Over ? 2 : outcome == Outcome::Within ? 0 : 1;
  };
  return rank(one.outcome) > rank(other.outcome);
}

}  // namespace

void Sides::take(const Comparison& comparison) {
  if (!comparison.reckoning) {
    fault_ = comparison.fault;
    return lab_.warn(not_compared(fault_));
  }
  const Reckoning& found = *comparison.reckoning;
  const bool goes_first = !result_.change || is_worse(found.change, *result_.change);
  if (goes_first) result_.change = found.change;
  result_.parts.insert(goes_first ? result_.parts.begin() : result_.parts.end(), found.parts.begin(),
                       found.parts.end());
}

std::optional<EnergyChange> Sides::compare_command(TestCommand& command) {
  Comparison comparison = compare(lab_, {&command}, request_.limits);
  if (comparison.reckoning) {
    EnergyChange& change = comparison.reckoning->change;
    change.can_fail = std::ranges::none_of(request_.touched, &TouchedModule::tests_changed);
    change.outcome = judge(change, request_.limits);
  }
  take(comparison);
  return result_.change;
}

void Sides::compare_tests(std::vector<Workload> workloads) {
  if (workloads.empty()) return;
  take(compare(lab_, workloads, request_.limits));
  std::vector<std::string> dropped;
  for (Workload& workload : workloads) {
    for (const TestName& test : workload.dropped) dropped.push_back(test.owner + "." + test.method);
    compared_.push_back(std::move(workload));
  }
  if (dropped.empty()) return;
  lab_.warn(fmt::format(
      "The energy comparison leaves out {}: the base's version is flaky, or does not pass on head.",
      some_of(dropped)));
}

void Sides::compare_calls(const std::vector<ClassCalls>& calls) {
  std::vector<Workload> workloads;
  for (const Module& head : request_.head.modules) {
    const auto base = std::ranges::find(request_.base->modules, head.id, &Module::id);
    if (base == request_.base->modules.end()) continue;
    Workload workload = screen_calls(lab_, *base, head, calls, request_.limits, !result_.change);
    if (!workload.tests.empty()) workloads.push_back(std::move(workload));
  }
  if (workloads.empty()) return;
  const Comparison comparison = compare(lab_, workloads, request_.limits);
  if (!comparison.reckoning)
    return lab_.warn(fmt::format("Generated calls were not compared: {}.", comparison.fault));
  take(comparison);
  compared_.insert(compared_.end(), workloads.begin(), workloads.end());
}

void Sides::explain(const std::string& idle_cause) {
  if (!result_.change) {
    result_.not_compared = not_compared(fault_.empty() ? idle_cause : fault_);
  } else if (result_.change->outcome != Outcome::Within) {
    Causes causes = find_causes(lab_, request_, compared_, *result_.change);
    result_.methods = std::move(causes.methods);
    result_.stacks = std::move(causes.stacks);
  }
}

std::string Sides::not_compared(const std::string& cause) const {
  return fmt::format("Energy was not compared{}: {}.",
                     lab_.is_out_of_time() ? ", so the result is inconclusive" : "", cause);
}

}  // namespace joulegate::measure

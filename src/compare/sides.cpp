#include "compare/sides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compare/profile.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"

namespace joulegate::compare {
namespace {

std::string not_compared(const std::string& cause) {
  return fmt::format("Energy was not compared: {}.", cause);
}

bool is_worse(const EnergyChange& one, const EnergyChange& other) {
  const auto rank = [](Outcome outcome) {
    return outcome == Outcome::Over ? 2 : outcome == Outcome::Within ? 0 : 1;
  };
  return std::pair(rank(one.outcome), !one.is_counted()) >
         std::pair(rank(other.outcome), !other.is_counted());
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
  take(comparison.reckoning->change, comparison.reckoning->parts);
}

void Sides::take(const EnergyChange& change, const std::vector<EnergyChange>& parts) {
  const bool goes_first = !result_.change || is_worse(change, *result_.change);
  if (goes_first) result_.change = change;
  result_.parts.insert(goes_first ? result_.parts.begin() : result_.parts.end(), parts.begin(), parts.end());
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

void Sides::compare_tests(const CountedChange& counted) {
  result_.counted = counted.work;
  result_.statements = counted.statements;
  if (!std::ranges::all_of(counted.statements, &RepeatedStatement::is_accepted))
    return fail_by_statements(counted.change.value_or(EnergyChange{}));
  for (const Batch& batch : counted.batches) {
    if (!result_.is_over() && result_.stalls.empty()) time_batch(batch);
  }
  if (counted.change && result_.stalls.empty()) take(*counted.change, {});
}

// No timing could save the change, and a test's own database is far cheaper than a real one.
void Sides::fail_by_statements(EnergyChange counted) {
  counted.outcome = Outcome::Over;
  take(counted, {});
  for (const RepeatedStatement& each : result_.statements) {
    if (each.method.empty() || std::ranges::count(result_.methods, each.method, &MethodCost::name) > 0)
      continue;
    const double joules = each.base_cpu_seconds * context_.meter.joules_per_cpu_second();
    result_.methods.push_back({each.method, each.file, each.line, joules, joules * each.work_ratio});
  }
}

Comparison Sides::compare_batch(Batch& batch) {
  if (context_.is_out_of_time()) return {.fault = context_.why_out_of_time()};
  Workload& workload = batch.workloads.front();
  const bool has_neighbours = batch.with_neighbours.size() > workload.tests.size();
  Comparison comparison = compare_in_pairs(context_, batch.workloads, request_.limits);
  const bool is_over = comparison.reckoning && comparison.reckoning->change.outcome == Outcome::Over;
  if (!has_neighbours || workload.dropped.empty() || is_over || !workload.stalls.empty() ||
      context_.is_out_of_time())
    return comparison;
  workload.tests = workload.repeatable = batch.with_neighbours;
  workload.dropped.clear();
  workload.profiles.reset();
  return compare_in_pairs(context_, batch.workloads, request_.limits);
}

void Sides::leave_undecided(EnergyChange counted, const std::string& fault) {
  counted.outcome = Outcome::Inconclusive;
  take(counted, {});
  context_.warn(fmt::format("What may cost more was not timed: {}.", fault));
}

void Sides::time_batch(Batch batch) {
  const Comparison comparison = compare_batch(batch);
  const bool stays_suspect = !comparison.reckoning && !comparison.is_broken && batch.counted;
  stays_suspect ? leave_undecided(*batch.counted, comparison.fault) : take(comparison);
  for (Workload& workload : batch.workloads) {
    for (const TestName& test : workload.tests) {
      if (!comparison.reckoning && !stays_suspect) result_.lost_tests.push_back(test.text());
    }
    append(result_.lost_tests, take_dropped(context_, workload));
    append(result_.stalls, workload.stalls);
    keep(std::move(workload));
  }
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
  } else if (result_.change->outcome != Outcome::Within && !result_.change->is_counted()) {
    Causes causes = find_causes(context_, request_, compared_, *result_.change);
    result_.methods = std::move(causes.methods);
    result_.stacks = std::move(causes.stacks);
  }
}

}  // namespace joulegate::compare

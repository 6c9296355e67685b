// Sets head against the base on the tests or the test_command, and lets the worst result stand.
#pragma once

#include "compare/comparison.hpp"
#include "compare/counted_change.hpp"
#include "compare/test_command.hpp"

namespace joulegate::compare {

// Fills in the measurement's `change`, `parts`, `methods` and `not_compared`, and adds to its `stalls` and
// `lost_tests`. Only explain() does without a base. Throws JobError if a JVM that no test has ended fails.
class Sides {
 public:
  Sides(RunContext& context, const MeasureRequest& request, Measurement& result)
      : context_(context), request_(request), result_(result) {}

  std::optional<EnergyChange> compare_command(TestCommand& command);
  // Times one batch after the other, until one is over its limit.
  void compare_tests(const CountedChange& counted);
  // The last step: the cause of an increase, or why there is no figure. `idle_cause` is for when nothing
  // failed.
  void explain(const std::string& idle_cause);

 private:
  Comparison compare_batch(Batch& batch);
  void time_batch(Batch batch);
  void leave_undecided(EnergyChange counted, const std::string& fault);
  void fail_by_statements(EnergyChange counted);
  void take(const EnergyChange& change, const std::vector<EnergyChange>& parts);
  void take(const Comparison& comparison);
  void keep(Workload workload);

  RunContext& context_;
  const MeasureRequest& request_;
  Measurement& result_;
  std::vector<Workload> compared_;
  std::string fault_;
};

}  // namespace joulegate::compare

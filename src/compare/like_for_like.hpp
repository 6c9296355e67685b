// Pairs the counts of the base's tests. A test that head has as it was is counted by head's own run. One that
// head edits, deletes or turns off runs once more, as the base has it.
#pragma once

#include "compare/counted_tests.hpp"
#include "compare/head_run.hpp"

namespace joulegate::compare {

struct CountedSides {
  const BaseRun& base;
  const ModuleTests& head;
  const std::set<std::string>& reused_roots;
  const ModuleEdits& edits;
};

// Those that a change can reach without their running a changed class, as through Spring or an initializer.
std::set<TestName> indirectly_affected(const CountedSides& sides);

// Takes the workload's tests. Those that do not pass on head move to `dropped`, and may add to its `stalls`.
CountedTests count_like_for_like(RunContext& context, const CountedSides& sides, Workload& workload);

// A test's work on head, without what it paid for being the first. `left_out_units` are those of the tests
// that did not run before it.
Work work_in_place(const testrun::TestCounts& base, const testrun::TestCounts& head, double left_out_units);

}  // namespace joulegate::compare

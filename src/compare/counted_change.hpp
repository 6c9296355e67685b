// The stage that reads the counts: what they say of the change, and what is left for timing.
#pragma once

#include "compare/test_runs.hpp"

namespace joulegate::compare {

// Tests that are timed together.
struct Batch {
  std::vector<Workload> workloads;
  std::optional<EnergyChange> counted;  // of these tests
  std::set<TestName> with_neighbours;   // for a second try, as a test may depend on others of its class
};

struct CountedChange {
  std::optional<CountedWork> work;     // of all compared tests
  std::optional<EnergyChange> change;  // likewise; it stands if nothing is timed
  std::vector<RepeatedStatement> statements;
  std::vector<Batch> batches;  // the strongest suspects first, but those that sleep last
};

// It starts no process.
CountedChange read_counts(const MeasureRequest& request, const TestRuns& runs, double joules_per_cpu_second);

}  // namespace joulegate::compare

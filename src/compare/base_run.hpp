// The run of a module's tests on the base: from the store, or else made now and stored.
#pragma once

#include "compare/testrun_names.hpp"

namespace joulegate::compare {

struct BaseRun {
  ModuleTests tests;
  ModuleRun outcome;
  bool is_stored = false;  // by an earlier job

  const std::optional<testrun::RunCounts>& counts() const { return tests.last_run().counts; }
};

// Where its tests cannot be counted, they run without counters, and nothing is stored.
BaseRun run_base(RunContext& context, const MeasureRequest& request, const Module& module,
                 const std::vector<std::string>& watched_classes);

// If a stored failure passes on head, its cause may be gone. Then the next job runs the base again.
void forget_if_outdated(const MeasureRequest& request, const BaseRun& base, const TestRun& on_head);

}  // namespace joulegate::compare

// The run of a module's tests on head. After a counted base, it is counted too, and leaves out what the
// change cannot affect.
#pragma once

#include "compare/base_run.hpp"
#include "compare/reach.hpp"

namespace joulegate::compare {

struct HeadRun {
  ModuleRun outcome;
  std::set<std::string> reused_roots;  // their results, coverage and counts are the base's
};

// Throws JobError if the tests cannot be started.
HeadRun run_head_uncounted(RunContext& context, ModuleTests& tests,
                           const std::vector<std::string>& watched_classes);

// Without counters after all, if that run does not finish.
HeadRun run_head_counted(RunContext& context, ModuleTests& tests,
                         const std::vector<std::string>& watched_classes, const BaseRun& base,
                         const ModuleEdits& edits);

// The first test in a JVM fills the caches of the JDK and of libraries. Where tests are left out, that falls
// to another one than on the base. So those that count more than these units run a second time.
std::map<TestName, double> units_to_recount(const TestRun& base, const ReachMap& reach);

}  // namespace joulegate::compare

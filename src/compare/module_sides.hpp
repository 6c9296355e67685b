// One affected module: the first run of its tests on the base and on head, and what follows from the two.
#pragma once

#include "compare/affected.hpp"
#include "compare/counted_tests.hpp"
#include "compare/module_edits.hpp"

namespace joulegate::compare {

struct TimeSpent {
  Clock::duration on_head{};
  Clock::duration on_base{};
};

struct ComparedModule {
  Workload workload;
  std::optional<CountedTests> counted;  // none if a side could not be counted
};

struct ModuleSides {
  ModuleTests head_tests;
  ModuleRun head;
  std::optional<ModuleRun> base;           // none if the base lacks the module
  std::optional<ComparedModule> compared;  // likewise
  std::vector<Stall> stalls;
  std::vector<std::string> lost_tests;
  Clock::duration time_on_base{};
};

// The base goes first, as its times tell how long to wait for head. Throws JobError if head's tests cannot
// be started.
//
// Head's results can fail the gate, so only the time on head counts against head's tests.
ModuleSides run_both_sides(RunContext& context, const MeasureRequest& request, const Affected& affected,
                           const TimeSpent& earlier, EditFinder& edit_finder);

}  // namespace joulegate::compare

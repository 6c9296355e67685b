// Finds the tests that pass on the base, and hang or time out on head.
#pragma once

#include "compare/testrun_names.hpp"
#include "compare/workload.hpp"

namespace joulegate::compare {

constexpr const char* stall_fault = "a test does not finish on head";

// Whether it hung, or failed on a timeout of its own.
bool is_stalled(const TestResult& result);

// How long each test and class that got through on the base may take on head.
TestTimes time_limits_after(const RunContext& context, const TestRun& on_base);

// The same for head's own tests, which may have other names.
TestTimes time_limits_for_head(const RunContext& context, const TestRun& on_base);

// Runs the base's version of a test class on both sides again, so that neither an edited test nor a busy
// moment is taken for a stall.
std::vector<Stall> confirm_stalls(RunContext& context, const Workload& workload, const std::string& root);

// After a test of head's own went past its limit: whether one of the base's tests does too.
std::vector<Stall> stalls_behind(RunContext& context, const Workload& workload, const TestName& overdue);

// The tests that stalled in head's own run, unless the base's version of them passes on head.
std::vector<Stall> stalls_of_head(RunContext& context, const Workload& workload, const TestRun& on_base,
                                  TestRun on_head);

}  // namespace joulegate::compare

// Counts the bytecodes that each method of the changed classes executes, and the bytes that it allocates.
#pragma once

#include "compare/workload.hpp"

namespace joulegate::compare {

// For one run of the workload's tests, by method: the second, unless `is_first_run`. It takes a JVM of its
// own, and gives nothing if the tests do not pass there, or one takes longer than `patience`.
std::map<std::string, Work> count_work(RunContext& context, Workload workload, Subject side,
                                       const std::vector<std::string>& classes, bool is_first_run,
                                       std::chrono::milliseconds patience);

}  // namespace joulegate::compare

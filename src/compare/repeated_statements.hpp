// Finds SQL that now runs once for each item, and did not on the base.
#pragma once

#include "compare/counted_tests.hpp"

namespace joulegate::compare {

// One for each statement and method, the most repeated first. They have no `file` yet.
std::vector<RepeatedStatement> find_repeated_statements(const CountedTests& counted, const Workload& workload,
                                                        const Limits& limits);

}  // namespace joulegate::compare

// A counted run of the base's tests in a file, so that later checks need not repeat it.
#pragma once

#include "testrun/test_run.hpp"

namespace joulegate::testrun {

// Takes a run that finished, and has counts.
void store_run(const fs::path& file, const TestRun& run);

// None if the file is missing or damaged. The run has no `joules`, as they are another meter's.
std::optional<TestRun> load_run(const fs::path& file);

}  // namespace joulegate::testrun

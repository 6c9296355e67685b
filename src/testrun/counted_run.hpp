// Runs tests once with counters, and makes sure that the counters change no result.
#pragma once

#include "testrun/test_run.hpp"

namespace joulegate::testrun {

struct CountOrder {
  std::vector<Plan> plans;
  std::vector<std::string> covered_classes;
  fs::path build_root;
  // A test whose work is above these units runs a second time, for its `work_again`.
  std::map<TestName, double> recount_above;
};

// One JVM, which gives `counts` and no `coverage_files`. The tests that fail there run again without
// counters, and those that pass then are marked as flaky or uncountable. A run that does not finish says
// nothing of the tests, unless one is `overdue`.
TestRun run_counted(RunContext& context, Subject subject, const CountOrder& order);

}  // namespace joulegate::testrun

#include "compare/counting.hpp"

#include <fmt/core.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::compare {

TestRun try_counting(RunContext& context, const Subject& subject, const testrun::CountOrder& order) {
  const Clock::time_point start = Clock::now();
  TestRun run;
  try {
    run = testrun::run_counted(context, subject, order);
  } catch (const JobError& error) {
    run.fault = first_line(error.what());
  }
  if (!run.finished()) context.postpone_deadline(Clock::now() - start);
  if (run.counts && !run.counts->uncountable.empty()) {
    std::vector<std::string> names;
    for (const TestName& test : run.counts->uncountable) names.push_back(test.text());
    context.warn(fmt::format(
        "Work was not counted for {}, which passes only without counters, and so is timed.", some_of(names)));
  }
  return run;
}

void warn_if_only_counting_failed(RunContext& context, const ModuleTests& tests, const std::string& fault) {
  if (!tests.last_run().finished()) return;
  context.warn(
      fmt::format("Work could not be counted in {} on {}, so all tests that reach the change are timed: {}.",
                  tests.subject().module.id, tests.side(), fault));
}

}  // namespace joulegate::compare

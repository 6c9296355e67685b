#include "nightly/baseline.hpp"

#include <fmt/core.h>

#include "support/text.hpp"
#include "testrun/module_tests.hpp"

namespace joulegate::nightly {

std::optional<Baseline> measure_baseline(testrun::RunContext& context, const Module& module,
                                         const std::vector<std::string>& classes) {
  context.tell("running the tests of " + module.id);
  context.restart_clock();
  testrun::ModuleTests tests(context, module, "head");
  const testrun::ModuleRun run = tests.run({}, true);
  if (!run.coverage) return std::nullopt;
  std::vector<std::string> failed;
  for (const TestResult& test : run.tests) {
    if (test.failed() && test.generated_for.empty()) failed.push_back(test.test_class + "." + test.name);
  }
  if (!failed.empty())
    context.warn(fmt::format("Hand-written tests of {} fail: {}.", module.id, some_of(failed)));
  return Baseline{tests.subject(), *run.coverage,
                  coverage::coverage_by_class(context, *run.coverage, classes),
                  testrun::failing_classes(run.tests), run.joules.value_or(0)};
}

}  // namespace joulegate::nightly

#include "study/test_costs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "coverage/counts.hpp"
#include "study/trials.hpp"
#include "testrun/class_runs.hpp"
#include "testrun/module_tests.hpp"

namespace joulegate::study {
namespace {

// Returns the files of their coverage, in the order in which they are added to `tests`.
std::vector<fs::path> add_runs(std::vector<TestCost>& tests, const testrun::ClassRuns& runs,
                               bool is_generated, const testrun::Subject& subject,
                               testrun::RunContext& context) {
  const std::size_t first = tests.size();
  std::vector<fs::path> files;
  std::vector<std::string> names;
  for (const auto& [key, run] : runs) {
    const std::string name = is_generated ? testrun::suite_name(key) : key;
    const auto count = std::ranges::count_if(run.findings, [](const auto& each) {
      return !each.first.method.empty() && each.second.result.status != TestStatus::Skipped;
    });
    if (!run.fault.empty()) context.warn(fmt::format("{} is left out: {}.", name, run.fault));
    if (!run.fault.empty() || count == 0) continue;
    tests.push_back({name, is_generated, static_cast<int>(count), run.joules});
    files.push_back(run.coverage);
    names.push_back(name);
  }
  const std::vector<double> means = complexities(subject.class_path(), names);
  for (std::size_t i = 0; i < means.size(); ++i) tests[first + i].complexity = means[i];
  return files;
}

}  // namespace

void add_module(TestCosts& test_costs, testrun::RunContext& context, const Module& module,
                const std::vector<std::string>& classes, const std::map<std::string, std::string>& suites) {
  context.tell("running the tests of " + module.id + ", class by class");
  context.restart_clock();
  const testrun::ModuleTests committed(context, module, "head");
  testrun::Subject subject = committed.subject();
  const std::size_t first = test_costs.tests.size();
  const std::vector<fs::path> by_hand = add_runs(
      test_costs.tests, run_each_class(context, subject, committed.hand_written()), false, subject, context);
  const testrun::ClassRuns suite_runs = run_each_suite(context, subject, suites);
  const std::vector<fs::path> generated = add_runs(test_costs.tests, suite_runs, true, subject, context);
  std::vector<fs::path> all = by_hand;
  all.insert(all.end(), generated.begin(), generated.end());

  const std::vector<std::pair<int, int>> alone = coverage::covered_alone(context, {module.classes, all});
  for (std::size_t i = 0; i < alone.size(); ++i)
    std::tie(test_costs.tests[first + i].lines_alone, test_costs.tests[first + i].branches_alone) = alone[i];
  std::ranges::stable_sort(test_costs.tests, std::greater{}, [](const TestCost& test) {
    return test.joules / (1 + test.lines_alone + test.branches_alone);
  });

  const auto count = [&](const std::vector<fs::path>& files) {
    return coverage::coverage_by_class(context, {module.classes, {testrun::join_coverage(context, files)}},
                                       classes);
  };
  coverage::CoverageByClass of_hand = count(by_hand);
  coverage::CoverageByClass of_generated = count(generated);
  const coverage::CoverageByClass together = count(all);
  const std::vector<double> means = complexities({module.classes}, classes);
  for (std::size_t i = 0; i < classes.size(); ++i) {
    const std::string& name = classes[i];
    if (together.contains(name))
      test_costs.classes.push_back(
          {name, means[i], of_hand[name].counts, of_generated[name].counts, together.at(name).counts});
  }
}

}  // namespace joulegate::study

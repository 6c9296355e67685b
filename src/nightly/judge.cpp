#include "nightly/judge.hpp"

#include <algorithm>

#include "suites/failing_tests.hpp"
#include "suites/replacing.hpp"
#include "testrun/class_runs.hpp"
#include "testrun/module_tests.hpp"

namespace joulegate::nightly {
namespace {

void keep_committed(const Candidate& candidate) {
  ClassResult& result = *candidate.result;
  const bool has_suite = candidate.target->existing_suite.has_value();
  const int committed_tests = has_suite ? result.tests - result.new_tests : 0;
  suites::withdraw(result, has_suite ? ClassStatus::Unchanged : ClassStatus::Skipped,
                   "the search found nothing that the committed tests do not cover");
  result.tests = committed_tests;
}

// Returns whether the suite passed as it is.
bool passes(const Candidate& candidate, const testrun::ClassRun& run, const Module& module,
            bool is_last_round) {
  std::vector<suites::Failure> failures;
  for (const auto& [test, finding] : run.findings) {
    if (finding.result.failed()) failures.push_back({test.method, finding.result.message});
  }
  const TestFramework framework = module.framework.value_or(TestFramework::JUnit5);
  const auto drop = [&](const std::vector<suites::Failure>& some) {
    return suites::drop_failing_tests(*candidate.result, *candidate.target, framework, some, is_last_round);
  };
  // A run that a test has ended may well finish without that test.
  return !drop(failures) && (run.fault.empty() || !drop({{"", run.fault}}));
}

// The coverage of those that pass, by class.
std::map<std::string, fs::path> run_until_passing(testrun::RunContext& context, const Baseline& baseline,
                                                  const std::vector<Candidate>& candidates) {
  std::map<std::string, fs::path> passed;
  for (int round = 1; round <= suites::most_rounds; ++round) {
    std::map<std::string, std::string> sources;
    for (const Candidate& each : candidates) {
      if (!each.result->source.empty() && !passed.contains(each.result->name))
        sources[each.result->name] = each.result->source;
    }
    testrun::Subject subject = baseline.subject;
    for (const auto& [name, run] : testrun::run_each_suite(context, subject, sources)) {
      const auto is_its = [&wanted = name](const Candidate& each) { return each.result->name == wanted; };
      if (passes(*std::ranges::find_if(candidates, is_its), run, subject.module,
                 round == suites::most_rounds))
        passed[name] = run.coverage;
    }
  }
  return passed;
}

}  // namespace

fs::path judge(testrun::RunContext& context, const Baseline& baseline, std::vector<Candidate>& candidates) {
  const std::map<std::string, fs::path> passed = run_until_passing(context, baseline, candidates);
  testrun::ModuleCoverage all = baseline.coverage;
  std::vector<std::string> names;
  for (const auto& [name, file] : passed) {
    names.push_back(name);
    all.files.push_back(file);
  }
  const coverage::CoverageByClass with_all = coverage::coverage_by_class(context, all, names);
  std::vector<fs::path> of_winners;
  for (Candidate& each : candidates) {
    const ClassResult& result = *each.result;
    const auto before = baseline.classes.find(result.name);
    const bool is_counted = before != baseline.classes.end();
    if (is_counted) each.after = before->second.counts;
    if (!passed.contains(result.name)) continue;
    const Counts after = is_counted ? with_all.at(result.name).counts : Counts{};
    const bool gains = result.new_tests > 0 && (!is_counted || after.covered() > each.after.covered());
    if (gains || !result.repairs.empty() || each.target->existing_suite_fails) {
      each.after = after;
      of_winners.push_back(passed.at(result.name));
      testrun::warn_if_left_out(context, baseline.subject.module, result.name);
    } else {
      keep_committed(each);
    }
  }
  return testrun::join_coverage(context, of_winners);
}

}  // namespace joulegate::nightly

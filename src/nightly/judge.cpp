#include "nightly/judge.hpp"

#include <algorithm>

#include "generator/junit/draft.hpp"
#include "generator/junit/suite_file.hpp"
#include "nightly/deletions.hpp"
#include "testrun/class_runs.hpp"
#include "testrun/module_tests.hpp"

namespace joulegate::nightly {
namespace {

constexpr int most_rounds = 3;

void withdraw(const Candidate& candidate, ClassStatus status, const std::string& reason) {
  ClassResult& result = *candidate.result;
  result.status = status;
  result.reason = reason;
  result.tests = status == ClassStatus::Unchanged ? result.tests - result.new_tests : 0;
  result.new_tests = 0;
  result.source.clear();
  result.repairs.clear();
}

// Returns whether the suite passed as it is. If not, it has lost its failing tests or is withdrawn. A user's
// own test may need what the sandbox denies, and is not ours to judge.
bool passes(const Candidate& candidate, const testrun::ClassRun& run, const Module& module,
            bool is_last_round) {
  ClassResult& result = *candidate.result;
  const generator::SuiteFile suite = generator::read_suite(result.source);
  const std::vector<std::string> committed = member_names(candidate.target->existing_suite);
  std::string problem = run.fault;
  std::set<std::string> dropped;
  bool is_beyond_help = is_last_round;
  for (const auto& [test, finding] : run.findings) {
    const auto member = std::ranges::find(suite.members, test.method, &generator::SuiteMember::name);
    const bool is_member = !test.method.empty() && member != suite.members.end();
    if (!finding.result.failed() || (is_member && !member->is_generated)) continue;
    problem = finding.result.message.empty() ? "a test fails" : finding.result.message;
    const auto repair = std::ranges::find(result.repairs, test.method, &Repair::replacement);
    is_beyond_help |=
        !is_member || (repair == result.repairs.end() && std::ranges::count(committed, test.method) > 0);
    if (repair != result.repairs.end()) repair->replacement.clear();
    result.new_tests -= repair == result.repairs.end() ? 1 : 0;
    dropped.insert(test.method);
  }
  if (problem.empty()) return true;

  generator::Draft rest{result.name, result.source};
  for (const generator::SuiteMember& member : suite.members) {
    if (member.is_generated && !dropped.contains(member.name)) rest.tests.push_back({member.name});
  }
  if (is_beyond_help || dropped.empty() || rest.tests.empty()) {
    withdraw(candidate, ClassStatus::Failed,
             "its new suite fails under the project's test settings: " + problem);
  } else {
    result.tests = static_cast<int>(rest.tests.size());
    result.source =
        generator::assemble(rest, module.framework.value_or(TestFramework::JUnit5), suite.fingerprint()).text;
  }
  return false;
}

// The coverage of those that pass, by class.
std::map<std::string, fs::path> run_until_passing(testrun::RunContext& context, const Baseline& baseline,
                                                  const std::vector<Candidate>& candidates) {
  std::map<std::string, fs::path> passed;
  for (int round = 1; round <= most_rounds; ++round) {
    std::map<std::string, std::string> sources;
    for (const Candidate& each : candidates) {
      if (!each.result->source.empty() && !passed.contains(each.result->name))
        sources[each.result->name] = each.result->source;
    }
    testrun::Subject subject = baseline.subject;
    for (const auto& [name, run] : testrun::run_each_suite(context, subject, sources)) {
      const auto is_its = [&wanted = name](const Candidate& each) { return each.result->name == wanted; };
      if (passes(*std::ranges::find_if(candidates, is_its), run, subject.module, round == most_rounds))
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
      withdraw(each, each.target->existing_suite ? ClassStatus::Unchanged : ClassStatus::Skipped,
               "the search found nothing that the committed tests do not cover");
    }
  }
  return testrun::join_coverage(context, of_winners);
}

}  // namespace joulegate::nightly

#include "generator/suite/dependence.hpp"

#include <algorithm>

#include "generator/suite/selection.hpp"

namespace joulegate::generator {
namespace {

// The `.replace(',', '.')` that validation adds is no call of the test, and comes back if it is still needed.
void drop_replacements_of_commas(StoredTest& stored) {
  Test& test = stored.entry.test;
  for (int i = length(test) - 1; i >= 2; --i) {
    const Statement& call = test[i];
    if (!call.is_call() || call.operation->member->descriptor != "(CC)Ljava/lang/String;" ||
        call.operation->owner->name != "java/lang/String" || call.inputs()[1] != i - 2 ||
        call.inputs()[2] != i - 1)
      continue;
    const int text = call.inputs()[0];
    for (Check& check : stored.checks) {
      if (check.subject >= i) check.subject = check.subject == i ? text : check.subject - 3;
    }
    test = without_statement(without_statement(test, i - 1), i - 2);
    i -= 2;
  }
}

}  // namespace

void drop_date_dependent(std::vector<RecordedTest>& tests, Executor& executor) {
  std::erase_if(tests, [&](const RecordedTest& recorded) {
    return executor.has_unsteady_course(recorded.test, first_run_fuel, Thoroughness::Full);
  });
}

Review review_independent_tests(SuiteFile suite, Operations& operations, Executor& executor) {
  const std::vector<std::string> imports = suite.imports();
  std::vector<Repair> dropped;
  for (SuiteMember& member : suite.members) {
    const std::optional<RecordedTest> recorded =
        member.is_generated ? resolved_test(member, operations, imports) : std::nullopt;
    if (!recorded) continue;
    const bool is_stopped =
        executor.observe(recorded->test, checks_of(recorded->assertions), first_run_fuel).was_stopped;
    if (!is_stopped && !executor.has_unsteady_course(recorded->test, first_run_fuel, Thoroughness::Full))
      continue;
    dropped.push_back({member.name, "", "passes",
                       is_stopped ? "uses the environment, files, the network, threads or global settings"
                                  : "depends on the date or on chance"});
    member.is_generated = false;
    executor.restart();  // what it left half done could let the next test slip past the guard
  }
  Review review = review_suite(suite, operations, executor);
  for (StoredTest& stored : review.tests) {
    if (!stored.holds) drop_replacements_of_commas(stored);
  }
  review.repairs.insert(review.repairs.end(), dropped.begin(), dropped.end());
  return review;
}

}  // namespace joulegate::generator

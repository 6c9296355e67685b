#include "suites/failing_tests.hpp"

#include <algorithm>
#include <set>

#include "generator/junit/draft.hpp"
#include "generator/junit/suite_file.hpp"
#include "suites/replacing.hpp"
#include "support/error.hpp"

namespace joulegate::suites {
namespace {

bool has_member(const std::string& suite, const std::string& name) try {
  return std::ranges::count(generator::read_suite(suite).members, name, &generator::SuiteMember::name) > 0;
} catch (const JobError&) {
  return false;
}

}  // namespace

bool is_users_test(const std::string& suite, const std::string& name) {
  return !name.empty() &&
         std::ranges::any_of(generator::read_suite(suite).members, [&](const generator::SuiteMember& member) {
           return member.name == name && !member.is_generated;
         });
}

bool drop_failing_tests(ClassResult& result, const TargetClass& target, TestFramework framework,
                        const std::vector<Failure>& failures, bool is_last_round) {
  std::string problem;
  std::set<std::string> dropped;
  bool is_beyond_help = is_last_round;
  for (const auto& [test, message] : failures) {
    if (is_users_test(result.source, test) || !dropped.insert(test).second) continue;
    problem = message.empty() ? "a test fails" : message;
    is_beyond_help |= test.empty() || !has_member(result.source, test);
    const auto repair = std::ranges::find(result.repairs, test, &Repair::replacement);
    if (repair != result.repairs.end()) {
      repair->replacement.clear();
    } else {
      is_beyond_help |= target.existing_suite && has_member(*target.existing_suite, test);
      --result.new_tests;
    }
  }
  if (dropped.empty()) return false;

  const generator::SuiteFile suite = generator::read_suite(result.source);
  generator::Draft rest{result.name, result.source};
  for (const generator::SuiteMember& member : suite.members) {
    if (member.is_generated && !dropped.contains(member.name)) rest.tests.push_back({member.name});
  }
  if (is_beyond_help || rest.tests.empty()) {
    withdraw(result, ClassStatus::Failed,
             "its new suite fails under the project's test settings: " + problem);
  } else {
    result.tests = static_cast<int>(rest.tests.size());
    result.source = generator::assemble(rest, framework, suite.fingerprint()).text;
    result.compiled.clear();
  }
  return true;
}

}  // namespace joulegate::suites

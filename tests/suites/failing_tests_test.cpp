#include "suites/failing_tests.hpp"

#include <gmock/gmock.h>

#include "generator/junit/draft.hpp"

namespace joulegate::suites {
namespace {

using namespace ::testing;

std::string suite_with(const std::vector<std::string>& names) {
  generator::Draft draft{.class_name = "Fee"};
  for (const std::string& name : names)
    draft.tests.push_back({.name = name, .steps = {{"Fee." + name + "();"}}});
  return generator::assemble(draft, TestFramework::JUnit5, "abc").text;
}

ClassResult two_new_tests() {
  ClassResult result{.name = "Fee"};
  result.source = suite_with({"first", "second"});
  result.tests = result.new_tests = 2;
  return result;
}

TEST(FailingTests, OnlyTheNewTestThatFailsIsDropped) {
  ClassResult result = two_new_tests();
  EXPECT_TRUE(drop_failing_tests(result, {}, TestFramework::JUnit5, {{"first", "boom"}}, false));
  EXPECT_EQ(result.source, suite_with({"second"}));
  EXPECT_EQ(result.tests, 1);
  EXPECT_EQ(result.new_tests, 1);
}

TEST(FailingTests, TheSuiteIsWithdrawnIfDroppingCannotHelp) {
  const auto is_withdrawn = [](const TargetClass& target, const std::vector<Failure>& failures,
                               bool is_last) {
    ClassResult result = two_new_tests();
    drop_failing_tests(result, target, TestFramework::JUnit5, failures, is_last);
    return result.status == ClassStatus::Failed && result.source.empty();
  };
  EXPECT_FALSE(is_withdrawn({}, {{"first", "boom"}}, false));
  EXPECT_TRUE(is_withdrawn({}, {{"first", "boom"}}, true));
  EXPECT_TRUE(is_withdrawn({}, {{"", "the class does not load"}}, false));
  EXPECT_TRUE(is_withdrawn({}, {{"first", "boom"}, {"second", "boom"}}, false));
  EXPECT_TRUE(is_withdrawn({.existing_suite = suite_with({"first"})}, {{"first", "boom"}}, false));
}

}  // namespace
}  // namespace joulegate::suites

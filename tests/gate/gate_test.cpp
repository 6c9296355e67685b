#include "gate/gate.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace joulegate::gate {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Measurement with_change(double low, double ratio, double high, double base_joules = 10) {
  return {.change = EnergyChange{
              .ratio = ratio, .low = low, .high = high, .pairs = 6, .tests = 3, .base_joules = base_joules}};
}

Measurement with_branches(CoverageCount base, CoverageCount head) {
  return {.head = {.coverage = Coverage{.branch = head}},
          .base = SuiteRun{.coverage = Coverage{.branch = base}}};
}

Verdict decide_on(const TestResult& test) { return decide({.head = {.tests = {test}}}, {}); }

TEST(Gate, FailsAnIncreaseOnlyBeyondTheNoiseAndTheFloor) {
  EXPECT_THAT(
      decide(with_change(1.7, 1.9, 2.1), {}).reasons,
      ElementsAre(
          "This change makes 3 unchanged tests 90% more costly. That is over the max_increase of 20%."));
  EXPECT_THAT(decide(with_change(0.001, 1.3, 1690), {}).warnings,
              ElementsAre(HasSubstr("(95% interval -100% or more, 6 pairs)")));
  const Verdict undecided = decide(with_change(1.1, 1.5, 2.0), {});
  EXPECT_TRUE(undecided.passed());
  EXPECT_THAT(undecided.warnings, ElementsAre(HasSubstr("inconclusive")));
  EXPECT_THAT(decide(with_change(1.4, 1.5, 1.6, 0.1), {}).warnings,
              ElementsAre(HasSubstr("the floor of 0.05 J")));
  const Verdict tiny = decide(with_change(2, 3, 4, 0.001), {});
  EXPECT_TRUE(tiny.passed());
  EXPECT_THAT(tiny.warnings, IsEmpty());
}

TEST(Gate, AnImprovementNeverFailsAndAHigherLimitNeverFailsMore) {
  EXPECT_TRUE(rc::check([] {
    const double low = *rc::gen::inRange(1, 300) / 100.0;
    const Measurement measurement = with_change(low, low * 1.1, low * 1.21);
    const Limits strict{.max_increase = *rc::gen::inRange(0, 100) / 100.0, .min_increase = 0};
    const Limits loose{.max_increase = strict.max_increase + *rc::gen::inRange(0, 100) / 100.0};
    RC_ASSERT(low > 1 || decide(measurement, strict).passed());
    RC_ASSERT(!decide(measurement, strict).passed() || decide(measurement, loose).passed());
  }));
}

TEST(Gate, AFailureNamesItsPartAndTheEntryThatWouldAcceptIt) {
  Measurement measurement = with_change(1.7, 1.9, 2.1);
  measurement.change->scope = {EnergyScope::Kind::TestClass, "a.FooTest", "g:shop", {"a.Bar", "a.Foo"}};
  measurement.parts = {*measurement.change};
  measurement.methods = {{"a.Foo$In.total"}, {"a.Bar.size"}};
  const Verdict verdict = decide(measurement, {});
  EXPECT_THAT(verdict.reasons, ElementsAre(HasSubstr("This change makes `FooTest` 90% more costly")));
  EXPECT_THAT(verdict.acceptances, ElementsAre(Acceptance{"a.Foo", 1.4, ""}));
  measurement.change->max_increase = 1.4;
  EXPECT_TRUE(decide(measurement, {}).passed());
}

TEST(Gate, TheFirstSentenceNamesTheChangedMethodThatGainsMost) {
  Measurement measurement = with_change(19, 42.4, 95);
  measurement.change->scope = {EnergyScope::Kind::TestClass, "a.CartTest"};
  measurement.methods = {{"a.Line.sku", "", 0, 1, 9}, {"a.Cart.indexOf", "", 0, 1, 5, Work{}, Work{}}};
  EXPECT_THAT(decide(measurement, {}).reasons.at(0),
              ::testing::StartsWith("`Cart.indexOf` makes `CartTest` 42 times as costly. "));
}

TEST(Gate, AsksForCoverageOfTheChangedLines) {
  const Limits limits{.min_changed_coverage = 0.8};
  const auto with_lines = [](CoverageCount lines) {
    return Measurement{.head = {.coverage = Coverage{.changed_line = lines}}};
  };
  EXPECT_THAT(decide(with_lines({7, 10}), limits).reasons, ElementsAre(HasSubstr("7 of 10 changed lines")));
  EXPECT_TRUE(decide(with_lines({8, 10}), limits).passed());
  EXPECT_TRUE(decide(with_lines({0, 0}), limits).passed());
  EXPECT_TRUE(decide(with_lines({0, 10}), {}).passed());
  EXPECT_THAT(decide({}, limits).unchecked_limits, ElementsAre("min_changed_coverage"));
  Measurement narrowed = with_lines({0, 0});
  narrowed.uncounted = {"a.Foo"};
  EXPECT_THAT(decide(narrowed, limits).unchecked_limits, ElementsAre("min_changed_coverage"));
}

TEST(Gate, AModuleHasAMaxEnergyOfItsOwn) {
  EXPECT_THAT(decide({.budget_runs = {{"core", 10, {30, 25}}, {"app", 10, {9}}}}, {}).reasons,
              ElementsAre(HasSubstr("All tests of core take 25 J")));
}

TEST(Gate, MaxEnergyNeedsEveryRunToBeOver) {
  const auto decide_runs = [](const std::vector<double>& runs) {
    return decide({.meter = {MeterKind::Rapl}, .all_tests_joules = runs}, {.max_energy = 500});
  };
  EXPECT_THAT(
      decide_runs({520, 530, 510, 540, 560}).reasons,
      ElementsAre("All tests take 510 J (measured, the cheapest of 5 runs), over the max_energy of 500 J."));
  EXPECT_FALSE(decide_runs({1200, 1100}).passed());
  EXPECT_TRUE(decide_runs({520, 530, 510, 540, 490}).passed());
  EXPECT_TRUE(decide_runs({520}).passed());
  EXPECT_THAT(decide_runs({520}).warnings, ElementsAre(HasSubstr("inconclusive")));
  EXPECT_THAT(decide_runs({}).warnings, ElementsAre(HasSubstr("max_energy was not checked")));
}

TEST(Gate, LimitsTheDropInBranchCoverage) {
  const Limits limits{.max_coverage_drop = 0.01};
  EXPECT_THAT(decide(with_branches({60, 100}, {58, 100}), limits).reasons,
              ElementsAre(HasSubstr("from 60.00% to 58.00%")));
  EXPECT_TRUE(decide(with_branches({60, 100}, {59, 100}), limits).passed());
  EXPECT_TRUE(decide(with_branches({0, 0}, {1, 2}), limits).passed());
  EXPECT_TRUE(decide(with_branches({60, 100}, {0, 100}), {}).passed());
  EXPECT_THAT(decide({}, limits).warnings, ElementsAre(HasSubstr("no coverage of the base")));
}

TEST(Gate, ACommittedGeneratedTestFailsTheGateUnlessItIsFlaky) {
  TestResult test{.test_class = "a.FooGeneratedTest",
                  .name = "totalIs27",
                  .status = TestStatus::Failed,
                  .expected = "27",
                  .actual = "30",
                  .generated_for = "a.Foo"};
  EXPECT_THAT(decide_on(test).reasons, ElementsAre(AllOf(HasSubstr("a.Foo"), HasSubstr("tests.patch"))));
  EXPECT_THAT(decide_on(test).behaviour_changes,
              ElementsAre(FieldsAre("a.Foo", "totalIs27", "27", "30", true, "", "")));
  test.flaky = true;
  EXPECT_TRUE(decide_on(test).passed());
  EXPECT_THAT(decide_on(test).behaviour_changes,
              ElementsAre(FieldsAre("a.Foo", "totalIs27", "27", "30", false, "", "")));
}

TEST(Gate, ATestThatAlreadyFailsOnTheBaseIsNotTheChangesFault) {
  const Verdict verdict = decide_on({.test_class = "a.FooGeneratedTest",
                                     .name = "totalIs27",
                                     .status = TestStatus::Failed,
                                     .generated_for = "a.Foo",
                                     .fails_on_base = true});
  EXPECT_TRUE(verdict.passed());
  EXPECT_THAT(verdict.behaviour_changes, IsEmpty());
  EXPECT_THAT(verdict.warnings,
              ElementsAre("1 test failed on head, and also on the base: a.FooGeneratedTest.totalIs27."));
}

TEST(Gate, AStallFails) {
  EXPECT_THAT(
      decide({.stalls = {{"a.FooTest.sum", "a test took over 10 s"}}}, {}).reasons,
      ElementsAre(
          "a.FooTest.sum passes on the base, and hangs or times out on head: a test took over 10 s."));
}

TEST(Gate, NamesTheLimitsThatItCouldNotCheck) {
  EXPECT_THAT(decide({}, {.max_energy = 9, .max_coverage_drop = 0}).unchecked_limits,
              ElementsAre("max_energy", "max_coverage_drop"));
  EXPECT_THAT(
      decide({.turned_off = {"a.FooTest"}, .all_tests_joules = {0}}, {.max_energy = 9}).unchecked_limits,
      ElementsAre("max_energy"));
  EXPECT_THAT(decide({.all_tests_joules = {0}}, {.max_energy = 9}).unchecked_limits, IsEmpty());
}

TEST(Gate, ASuiteThatNoLongerCompilesFailsTheGate) {
  const Verdict verdict = decide_on({.test_class = "a.FooGeneratedTest",
                                     .status = TestStatus::DoesNotCompile,
                                     .message = "cannot find symbol\nanother error",
                                     .generated_for = "a.Foo"});
  EXPECT_THAT(verdict.reasons, ElementsAre(HasSubstr("no longer compiles")));
  EXPECT_THAT(verdict.behaviour_changes,
              ElementsAre(FieldsAre("a.Foo", "FooGeneratedTest", "passes",
                                    "does not compile: cannot find symbol", true, "", "")));
}

TEST(Gate, HandWrittenTestsOnlyWarn) {
  Measurement measurement{.warnings = {"From measuring."}};
  measurement.head.tests.assign(7, {.test_class = "a.FooTest", .name = "x", .status = TestStatus::Hung});
  const Verdict verdict = decide(measurement, {});
  EXPECT_TRUE(verdict.passed());
  EXPECT_THAT(verdict.behaviour_changes, IsEmpty());
  EXPECT_THAT(verdict.warnings,
              ElementsAre("From measuring.", HasSubstr("a.FooTest.x (does not finish) and 2 more")));
}

}  // namespace
}  // namespace joulegate::gate

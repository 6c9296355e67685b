#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "report/json.hpp"
#include "report/json_reader.hpp"
#include "report/key_figures.hpp"
#include "report/markdown.hpp"
#include "samples.hpp"

namespace joulegate::report {
namespace {

using namespace ::testing;

Report passing_check(double ratio = 1.02, double base_joules = 2) {
  Report report = failed_check();
  report.verdict = {};
  report.measurement->change = {ratio, ratio * 0.99, ratio * 1.01, 3, Outcome::Within, 4, base_joules};
  return report;
}

// The comment's, which is the same when a later job posts it from report.json.
std::string headline_of(const Report& report) {
  const auto line = [](const Report& each) { return split(to_markdown(each), '\n').at(0); };
  const TempDir folder;
  write_file(folder.path() / "report.json", to_json(report));
  EXPECT_EQ(line(read_json(folder.path() / "report.json")), line(report));
  return line(report);
}

nlohmann::json energy_of(const Report& report) { return nlohmann::json::parse(to_json(report)).at("energy"); }

TEST(Passing, WritesALargeLimitInFull) {
  Report report = passing_check();
  report.measurement->change->max_increase = 200;
  EXPECT_THAT(headline_of(report), ::testing::HasSubstr("the limit of +20000%"));
}

TEST(Passing, IsGreenOnlyIfAllWasJudged) {
  Report report = passing_check();
  EXPECT_EQ(
      headline_of(report),
      "✅ **joulegate: passed.** The estimated energy changed by +2.0%, which is within the limit of +20%.");
  EXPECT_EQ(energy_of(report).at("judged"), true);

  report.measurement->lost_tests = {"a.FooTest.sum"};
  EXPECT_EQ(headline_of(report),
            "⚪ **joulegate: judged in part.** The estimated energy changed by +2.0%. That is without "
            "a.FooTest.sum, which could not be compared.");

  report.measurement->lost_tests = {};
  report.verdict.unchecked_limits = {"max_energy"};
  EXPECT_THAT(headline_of(report), AllOf(StartsWith("⚪"), HasSubstr("could not be checked")));

  report.measurement->change->outcome = Outcome::Inconclusive;
  EXPECT_THAT(headline_of(report), StartsWith("⚪ **joulegate: inconclusive.**"));
}

TEST(Passing, WithNothingToCompareIsNotJudgedUnlessTheCodeIsTheSame) {
  Report report = passing_check();
  report.measurement->change.reset();
  report.measurement->not_compared = "Energy was not compared: the base cannot be built.";
  EXPECT_EQ(headline_of(report),
            "⚪ **joulegate: not judged.** Energy was not compared: the base cannot be built.");
  EXPECT_EQ(energy_of(report).at("judged"), false);

  report.measurement->is_same_code = true;
  EXPECT_THAT(headline_of(report), StartsWith("✅"));
  EXPECT_EQ(energy_of(report).at("judged"), true);
  EXPECT_EQ(energy_of({.error = "No JDK."}).at("judged"), false);
}

TEST(Passing, NeverCallsAFigureOverTheLimitWithinIt) {
  const Report tiny = passing_check(4, 0.001);
  EXPECT_THAT(headline_of(tiny),
              EndsWith("rose to 4.0 times as much, but only by 3.00 mJ, and less than 50.0 mJ never fails."));
  Report report = passing_check();
  report.measurement->parts = {*tiny.measurement->change};
  report.measurement->parts[0].scope = {EnergyScope::Kind::TestClass, "FooTest"};
  EXPECT_THAT(headline_of(report), AllOf(HasSubstr("FooTest rose to 4.0 times"), Not(HasSubstr("within"))));
}

TEST(Passing, CodeWithoutBranchesHasNoBranchCoverage) {
  Report report = passing_check();
  for (SuiteRun* run :
       {&report.measurement->head, &*report.measurement->base, &*report.measurement->generated})
    run->coverage->branch = {};
  EXPECT_THAT(to_markdown(report), AllOf(HasSubstr("Line coverage"), Not(HasSubstr("Branch coverage"))));
  EXPECT_FALSE(nlohmann::json::parse(to_json(report)).at("coverage").at("head").contains("branch"));
  EXPECT_THAT(key_figures(report), Each(::testing::Field(&KeyFigure::name, Not(HasSubstr("branch")))));
}

}  // namespace
}  // namespace joulegate::report

// The decisions that need no JVM: which modules and classes to run, and when to stop comparing.
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <random>

#include "measure/affected.hpp"
#include "measure/evidence.hpp"
#include "measure/test_selector.hpp"

namespace joulegate::measure {
namespace {

using ::testing::ElementsAre;

bool selects(const TestSetup& setup, const std::string& name) {
  return TestSelector(setup).select(name).has_value();
}

TEST(TestSelector, HasSurefiresDefaults) {
  for (const char* name : {"FooTest", "a.b.TestFoo", "a.FooTests", "a.FooTestCase"})
    EXPECT_TRUE(selects({}, name)) << name;
  for (const char* name : {"a.FooIT", "a.TestFoo$1", "a.Foo$InnerTest", "Test.Foo"})
    EXPECT_FALSE(selects({}, name)) << name;
}

TEST(TestSelector, ReadsEachFormOfPattern) {
  for (const char* pattern : {"**/*Spec.java", "a/b/Foo????.class", "FooSpec", "a.b.FooSpec", "a/**", "a/",
                              "**/b/*Spec.*", "%regex[a/.*Spec.*]"}) {
    EXPECT_TRUE(selects({.includes = {pattern}}, "a.b.FooSpec")) << pattern;
    EXPECT_FALSE(selects({.includes = {pattern}}, "c.BarTest")) << pattern;
    EXPECT_FALSE(selects({.includes = {"*"}, .excludes = {pattern}}, "a.b.FooSpec")) << pattern;
  }
  EXPECT_THAT(TestSelector({.excludes = {"%regex[(]"}}).unreadable_patterns(), ElementsAre("%regex[(]"));
}

TEST(TestSelector, NarrowsAClassToMethods) {
  const auto selected =
      TestSelector({.includes = {"FooTest#one+two"}, .excludes = {"#three"}}).select("a.FooTest");
  ASSERT_TRUE(selected);
  EXPECT_EQ(selected->included_methods, "one|two");
  EXPECT_EQ(selected->excluded_methods, "three");
}

TEST(Fields, AnyTextSurvivesALine) {
  EXPECT_TRUE(rc::check([] {
    const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("%25 09AD\t\n\r")));
    const auto fields = *rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(text));
    const std::string line = join_fields(fields);
    RC_ASSERT(line.find_first_of("\r\n") == line.size() - 1);
    RC_ASSERT(split_fields(std::string_view(line).substr(0, line.size() - 1)) == fields);
  }));
}

TEST(Affected, AChangeReachesModulesDownstreamOnly) {
  const Project project{.modules = {{.id = "api"},
                                    {.id = "core", .depends_on = {"api"}},
                                    {.id = "web", .depends_on = {"core"}},
                                    {.id = "app", .depends_on = {"web"}},
                                    {.id = "other"}}};
  const std::vector<Affected> affected = affected_modules(project, {{"core", {"a.Foo"}}});
  ASSERT_EQ(affected.size(), 3);
  EXPECT_EQ(affected.back().module->id, "app");
  EXPECT_THAT(affected.back().changed_classes, ElementsAre("a.Foo"));
  EXPECT_EQ(affected_modules(project, {{"core"}}).size(), 1);
}

// How many of 200 simulated comparisons end as `outcome`, with the spread that real pairs of JVMs have.
int times_of(Outcome outcome, double warm_ratio, double first_ratio, double one_time_floor = 0.5) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> noise(0, 0.09);
  int times = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Evidence evidence;
    Reckoning reckoning;
    for (const std::size_t look : stats::looks) {
      while (evidence.first_runs.pairs.size() < look) {
        evidence.first_runs.pairs.push_back({5, 5 * first_ratio * noise(random)});
        evidence.warm_runs.pairs.push_back({1, warm_ratio * noise(random)});
      }
      reckoning = reckon(evidence, {}, one_time_floor);
      if (reckoning.is_settled) break;
    }
    times += reckoning.change.outcome == outcome ? 1 : 0;
  }
  return times;
}

TEST(Evidence, TellsAnIncreaseFromNoise) {
  EXPECT_EQ(times_of(Outcome::Within, 1, 1), 200);
  EXPECT_EQ(times_of(Outcome::Over, 1.1, 1.1), 0);
  EXPECT_LE(times_of(Outcome::Over, 1.2, 1.2), 10);
  EXPECT_GE(times_of(Outcome::Over, 1.5, 1.1), 198);
}

TEST(Evidence, OneTimeWorkCountsOnlyAboveItsOwnFloor) {
  EXPECT_GE(times_of(Outcome::Over, 1, 2), 198);
  EXPECT_EQ(times_of(Outcome::Within, 1, 2, /*one_time_floor=*/10), 200);
}

TEST_F(Measure, LeavesOutTestsThatWorkOutsideTheProcessTreeAndListsThem) {
  const Module library = build({{"org.testcontainers.Box", "public class Box {}"}}, "library");
  const std::string body = "{ @Test public void runs() {} }";
  request.head.modules = {
      build({{"a.TestBase", "public abstract class TestBase { org.testcontainers.Box box; }"},
             {"a.DatabaseTest", "public class DatabaseTest extends TestBase " + body},
             {"a.LoadTestIT", "public class LoadTestIT " + body},
             {"a.PlainTest", "public class PlainTest " + body}},
            "shop", &library)};
  const Measurement found = run();
  EXPECT_THAT(statuses(found.head), ::testing::ElementsAre(::testing::Key("a.PlainTest.runs")));
  ASSERT_EQ(found.unmeasured.size(), 2);
  EXPECT_EQ(found.unmeasured[0].test_class + ": " + found.unmeasured[0].reason,
            "a.DatabaseTest: it uses Testcontainers");
  EXPECT_EQ(found.unmeasured[1].test_class, "a.LoadTestIT");

  request.settings.include_external = true;
  EXPECT_EQ(run().head.tests.size(), 3);
}

TEST_F(Measure, CountsTheCoverageOfChangedLines) {
  request.head.modules = {
      build({{"a.Foo",
              "class Foo { static int sign(int n) {\n if (n > 0)\n return 1;\n // no code\n return 0; } }"},
             {"a.FooTest", "public class FooTest { @Test public void one() { Foo.sign(1); } }"}})};
  request.touched = {{.id = "shop", .classes = {"a.Foo"}, .changed_lines = {{"a.Foo", {4, 6, 7}}}}};
  const Coverage coverage = run().head.coverage.value_or(Coverage{});
  EXPECT_EQ(std::pair(coverage.changed_line.covered, coverage.changed_line.total), std::pair(1, 2));
  EXPECT_EQ(coverage.missed_lines.at("a.Foo"), std::vector{7});
}

}  // namespace
}  // namespace joulegate::measure

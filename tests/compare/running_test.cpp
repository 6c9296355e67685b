#include <cstdlib>

#include "fixture.hpp"
#include "helpers/error_message.hpp"

namespace joulegate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pair;
using enum TestStatus;
using namespace std::string_literals;

constexpr const char* foo = R"(public class Foo {
  public static int fee(int age) {
    if (age < 18)
      return 0;
    return 12;
  }
})";

TEST_P(MeasureOnEachFramework, ReportsEachTestAndTheCoverage) {
  const std::string ignored = on_junit5() ? "@Disabled" : "@Ignore";
  const std::string assume = on_junit5() ? "Assumptions" : "Assume";
  request.head.modules = {build({
      {"a.Foo", foo},
      {"a.FooTest", R"(public class FooTest {
         @Test public void passes() { assertEquals(0, Foo.fee(3)); System.out.println("done\tdone"); }
         @Test public void number() { assertEquals(27, 30); }
         @Test public void text() { assertEquals("100%\tsure\nof \u00e9", "no"); }
         @Test public void quiet() { assertThrows(IllegalStateException.class, () -> {}); }
         @Test public void assumes() { )" +
                        assume + ".assumeTrue(false); } " + ignored + " @Test public void ignored() {} }"},
      {"a.AbstractTest", "public abstract class AbstractTest { @Test public void inherited() {} }"},
      {"a.TestChild", "public class TestChild extends AbstractTest {}"},
      {"a.TestUtil", "public class TestUtil {}"},
  })};
  const Measurement found = run();

  EXPECT_THAT(statuses(found.head),
              ElementsAre(Pair("a.FooTest.assumes", Skipped), Pair("a.FooTest.ignored", Skipped),
                          Pair("a.FooTest.number", Failed), Pair("a.FooTest.passes", Passed),
                          Pair("a.FooTest.quiet", Failed), Pair("a.FooTest.text", Failed),
                          Pair("a.TestChild.inherited", Passed)));
  EXPECT_EQ(result_of(found.head, "a.FooTest.number").expected, "27");
  EXPECT_EQ(result_of(found.head, "a.FooTest.number").actual, "30");
  EXPECT_FALSE(result_of(found.head, "a.FooTest.number").flaky);
  EXPECT_EQ(result_of(found.head, "a.FooTest.text").expected, "100%\tsure\nof é");
  EXPECT_EQ(result_of(found.head, "a.FooTest.quiet").actual, "throws nothing");
  ASSERT_TRUE(found.head.coverage);
  EXPECT_EQ(found.head.coverage->line.covered, 2);
  EXPECT_EQ(found.head.coverage->line.total, 4);  // with the default constructor
  EXPECT_EQ(found.head.coverage->branch.covered, 1);
  EXPECT_EQ(found.head.coverage->branch.total, 2);
  EXPECT_GT(found.head.joules.value_or(0), 0);
  EXPECT_FALSE(found.base);
  EXPECT_THAT(found.warnings, IsEmpty());
}

TEST_P(MeasureOnEachFramework, StartsTestsAsSurefireWouldButWithoutTheToken) {
  const std::string slow =
      on_junit5() ? "@Tag(\"Slow\")" : "@org.junit.experimental.categories.Category(Slow.class)";
  Module module = build({
      {"a.Slow", "public interface Slow {}"},
      {"a.OtherTest", "public class OtherTest { @Test public void notIncluded() {} }"},
      {"a.TestSpec", R"(public class TestSpec {
         @Test public void setUp() throws Exception {
           assertEquals("a b", System.getProperty("from.properties"));
           assertEquals("1", System.getProperty("from.argLine"));
           assertEquals("x", System.getenv("FROM_POM"));
           assertNull(System.getenv("GITHUB_TOKEN"));
           assertTrue(new java.io.File("here.txt").exists());
           assertTrue(TestSpec.class.desiredAssertionStatus());
           assertEquals(-1, System.in.read());
         }
         @Test public void excludedMethod() {} )" +
                         slow + " @Test public void slow() {} }"},
  });
  module.tests.includes = {"**/*Spec.java"};
  module.tests.excludes = {"TestSpec#excluded*"};
  module.tests.jvm_arguments.emplace_back("-Dfrom.argLine=1");
  module.tests.system_properties = {{"from.properties", "a b"}};
  module.tests.environment = {{"FROM_POM", "x"}};
  module.tests.working_directory /= "work";
  write_file(module.tests.working_directory / "here.txt", "");
  request.head.modules = {module};
  request.settings.exclude_tags = {"Slow"};
  ::setenv("GITHUB_TOKEN", "made-up-token", 1);
  const Measurement found = run();
  ::unsetenv("GITHUB_TOKEN");
  EXPECT_THAT(statuses(found.head), ElementsAre(Pair("a.TestSpec.setUp", Passed)));
}

TEST_P(MeasureOnEachFramework, GoesOnAfterAnExitAndAClassThatDoesNotLoad) {
  request.head.modules = {build({
      {"a.ExitTest", R"(public class ExitTest {
         @Test public void exits() { System.exit(7); }
         @Test public void first() {}
         @Test public void last() {} })"},
      {"a.BrokenTest", "public class BrokenTest { @Test public void any() {} }"},
      {"a.ZTest", "public class ZTest { @Test public void later() {} }"},
  })};
  write_file(request.head.modules[0].test_classes / "a/BrokenTest.class", "no class");
  const Measurement found = run();
  EXPECT_THAT(statuses(found.head),
              ElementsAre(Pair("a.BrokenTest", Failed), Pair("a.ExitTest.exits", EndedJvm),
                          Pair("a.ExitTest.first", Passed), Pair("a.ExitTest.last", Passed),
                          Pair("a.ZTest.later", Passed)));
  EXPECT_FALSE(found.head.joules);
  EXPECT_FALSE(found.head.coverage);
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("in a.ExitTest, the JVM ended with exit code 7")));
}

TEST_F(Measure, JoinsTheInvocationsOfANestedOrDynamicTest) {
  framework = TestFramework::JUnit5;
  request.head.modules = {build({{"a.FooTest", R"(class FooTest {
    @RepeatedTest(3) void repeated(RepetitionInfo info) { assertNotEquals(2, info.getCurrentRepetition()); }
    @TestFactory DynamicTest factory() { return DynamicTest.dynamicTest("one", () -> {}); }
    @Nested class Inner { @Test void nested() {} }
  })"}})};
  EXPECT_THAT(statuses(run().head),
              ElementsAre(Pair("a.FooTest$Inner.nested", Passed), Pair("a.FooTest.factory", Passed),
                          Pair("a.FooTest.repeated", Failed)));
}

TEST_F(Measure, RunsParameterizedAndJUnit3Tests) {
  request.head.modules = {build({
      {"a.FooTest", R"(@org.junit.runner.RunWith(org.junit.runners.Parameterized.class) public class FooTest {
         @org.junit.runners.Parameterized.Parameters public static Object[] data() { return new Object[] {1, 2}; }
         @org.junit.runners.Parameterized.Parameter public int value;
         @Test public void positive() { assertTrue(value > 0); }
         @Test public void odd() { assertEquals(1, value % 2); } })"},
      {"a.OldTest", "public class OldTest extends junit.framework.TestCase { public void testOld() {} }"},
  })};
  EXPECT_THAT(statuses(run().head),
              ElementsAre(Pair("a.FooTest.odd", Failed), Pair("a.FooTest.positive", Passed),
                          Pair("a.OldTest.testOld", Passed)));
}

TEST_F(Measure, NamesAHangingTest) {
  request.head.modules = {build({
      {"a.HangTest",
       "public class HangTest { @Test public void hangs() throws Exception { Thread.sleep(1L << 40); } }"},
      {"a.ZTest", "public class ZTest { @Test public void later() {} }"},
  })};
  request.settings.timeout = std::chrono::seconds(24);
  EXPECT_THAT(statuses(run().head),
              ElementsAre(Pair("a.HangTest.hangs", Hung), Pair("a.ZTest.later", Passed)));
}

TEST_F(Measure, MarksATestThatPassesOnItsSecondTry) {
  request.head.modules = {build({{"a.FooTest", R"(public class FooTest {
    @Test public void flaky() throws Exception { assertFalse(new java.io.File("seen").createNewFile()); } })"}})};
  EXPECT_TRUE(result_of(run().head, "a.FooTest.flaky").flaky);
}

TEST_F(Measure, AJvmThatDoesNotStartIsAnErrorAndTheTimeoutAWarning) {
  request.head.modules = {
      build({{"a.Foo", foo}, {"a.FooTest", "public class FooTest { @Test public void any() {} }"}})};
  Module& module = request.head.modules[0];
  module.tests.jvm_arguments = {"-XX:+NoSuchOption"};
  EXPECT_THAT(error_message([&] { run(); }), HasSubstr("NoSuchOption"));

  module.tests.jvm_arguments = {};
  request.settings.timeout = std::chrono::milliseconds(1);
  const Measurement late = run();
  EXPECT_THAT(late.warnings, ElementsAre(HasSubstr("raise [measure] timeout")));
  EXPECT_THAT(late.head.tests, IsEmpty());

  request.jdk.home = folder.path();
  EXPECT_THAT(error_message([&] { run(); }), HasSubstr("cannot start"));
}

TEST_F(Measure, WarnsOfTestsWithoutJUnitAndOfABrokenClassFile) {
  request.head.modules = {build({{"a.Foo", foo}, {"a.FooTest", "public class FooTest {}"}})};
  request.head.modules[0].framework.reset();
  write_file(request.head.modules[0].classes / "a/Bad.class", "\xca\xfe\xba\xbe\0\0\0\x34"s);
  const Measurement found = run();
  EXPECT_THAT(found.warnings, Contains(HasSubstr("use neither JUnit nor TestNG")));
  EXPECT_THAT(found.warnings, Contains(HasSubstr("Bad.class")));
  EXPECT_FALSE(found.head.coverage);
}

TEST_F(Measure, ABaseWhoseJvmDoesNotStartRunsWithHeadsOptions) {
  request.head.modules = {build({{"a.FooTest", "public class FooTest { @Test public void any() {} }"}})};
  request.base = request.head;
  request.base->modules[0].tests.jvm_arguments = {"-javaagent:missing.jar"};
  const Measurement found = run();
  ASSERT_TRUE(found.base);
  EXPECT_THAT(statuses(*found.base), ElementsAre(Pair("a.FooTest.any", Passed)));
}

TEST_F(Measure, NamesTheTestsThatNoEngineRuns) {
  const Module junit4 = build({{"a.Foo", foo}});
  framework = TestFramework::JUnit5;
  Module with_junit4{.classes = junit4.dependencies.at(0).stem() == "junit" ? junit4.dependencies.at(0)
                                                                            : junit4.dependencies.at(1)};
  request.head.modules = {
      build({{"a.NewTest", "class NewTest { @Test void runs() {} }"},
             {"a.OldTest", "public class OldTest { @org.junit.Test public void lost() {} }"},
             {"a.ChildTest", "public class ChildTest extends OldTest {}"}},
            "shop", &with_junit4)};
  request.base = request.head;
  const Measurement found = run();
  EXPECT_THAT(statuses(found.head), ElementsAre(Pair("a.NewTest.runs", Passed)));
  EXPECT_THAT(found.warnings, Contains(HasSubstr("No test of a.ChildTest, a.OldTest ran on head")));
  EXPECT_THAT(found.lost_tests, ElementsAre("a.ChildTest", "a.OldTest"));
}

TEST_P(MeasureOnEachFramework, RunsEachNestedClassOnceWhereTheBuildSelectsThem) {
  const std::string others = on_junit5() ? "@Nested class Inner { @Test void once() {} }"
                                         : "@org.junit.runner.RunWith(org.junit.experimental.runners."
                                           "Enclosed.class) public static class Box {"
                                           "public static class Inner { @Test public void once() {} } }";
  request.head.modules = {build(
      {{"a.FooTest", "public class FooTest { public static class Static { @Test public void runs() {} } " +
                         others + "}"}})};
  request.head.modules[0].tests.includes = {"*"};
  request.head.modules[0].tests.excludes = {"%regex[.*\\$[0-9].*]"};
  const Measurement found = run();
  EXPECT_EQ(found.head.tests.size(), 2);
  EXPECT_THAT(statuses(found.head), Contains(Pair("a.FooTest$Static.runs", Passed)));
  EXPECT_THAT(found.warnings, IsEmpty());
}

TEST_F(Measure, RepeatsAllTestsOnlyBeyondMaxEnergy) {
  request.head.modules = {build({{"a.FooTest", "public class FooTest { @Test public void any() {} }"}})};
  request.limits.max_energy = 1e9;
  EXPECT_EQ(run().all_tests_joules.size(), 1);
  request.limits.max_energy = 1e-9;
  EXPECT_EQ(run().all_tests_joules.size(), 2);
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
}  // namespace joulegate::testing

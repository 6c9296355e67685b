#include "fixture.hpp"
#include "sandbox/sandbox.hpp"

namespace joulegate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;
using enum TestStatus;

std::string sign_class(const std::string& name) {
  return "public class " + name + " { static int sign(int x) { return x > 0 ? 1 : x < 0 ? -1 : 0; } }";
}

std::string suite_for(const std::string& name, const std::string& statements) {
  return "public class " + name + "GeneratedTest { @Test public void holds() { " + statements + " } }";
}

std::vector<NewSuite> suite_of_foo(const std::string& source) { return {{{"shop", "a.Foo"}, source}}; }

TEST_P(MeasureOnEachFramework, ANewSuiteTakesThePlaceOfAFailingOne) {
  request.head.modules = {build({
      {"a.Foo", sign_class("Foo")},
      {"a.Bar", sign_class("Bar")},
      {"a.FooTest",
       "public class FooTest { @Test public void positive() { assertEquals(1, Foo.sign(1)); } }"},
      {"a.FooGeneratedTest", suite_for("Foo", "Foo.sign(-1); assertEquals(5, Foo.sign(0));")},
      {"a.BarGeneratedTest", suite_for("Bar", "assertEquals(1, Bar.sign(1));")},
  })};
  const Measurement found =
      run(suite_of_foo(source_of("a.FooGeneratedTest", suite_for("Foo", "assertEquals(0, Foo.sign(0));"))));

  EXPECT_THAT(findings.failing, ElementsAre(ModuleClass{"shop", "a.Foo"}));
  EXPECT_EQ(result_of(found.head, "a.FooGeneratedTest.holds").generated_for, "a.Foo");
  EXPECT_EQ(result_of(found.head, "a.FooTest.positive").generated_for, "");
  ASSERT_TRUE(found.generated && found.generated->coverage && found.head.coverage);
  EXPECT_THAT(statuses(*found.generated), ElementsAre(Pair("a.FooGeneratedTest.holds", Passed)));
  EXPECT_GT(found.generated->joules.value_or(0), 0);
  EXPECT_EQ(found.head.coverage->branch.covered, 4 + 1);
  // The old suite's negative case is gone with it, and the suite of Bar still counts.
  EXPECT_EQ(found.generated->coverage->branch.covered, 3 + 1);
}

TEST_F(Measure, CompilesTheSuitesThatTheBuildLeftOut) {
  request.head.modules = {build({{"a.Foo", sign_class("Foo")}, {"a.Bar", sign_class("Bar")}})};
  const fs::path sources = request.head.modules[0].test_source_folders[0] / "a";
  write_file(sources / "FooGeneratedTest.java",
             source_of("a.FooGeneratedTest", suite_for("Foo", "Foo.gone();")));
  write_file(sources / "BarGeneratedTest.java",
             source_of("a.BarGeneratedTest", suite_for("Bar", "Bar.sign(1);")));
  write_file(sources / "OwnGeneratedTest.java", "not ours, and not Java");
  const Measurement found = run();
  EXPECT_THAT(statuses(found.head), ElementsAre(Pair("a.BarGeneratedTest.holds", Passed),
                                                Pair("a.FooGeneratedTest", DoesNotCompile)));
  EXPECT_EQ(result_of(found.head, "a.FooGeneratedTest").message, "cannot find symbol: method gone()");
}

TEST_F(Measure, ANewSuiteRunsInTheSandbox) {
  request.head.modules = {build({{"a.Foo", sign_class("Foo")}})};
  const std::string suite = source_of("a.FooGeneratedTest", R"(public class FooGeneratedTest {
    @Test public void hasNoVariables() { assertNull(System.getenv("PATH")); }
    @Test public void startsAProcess() throws Exception { new ProcessBuilder("/bin/true").start(); }
    @Test public void writes() throws Exception { new java.io.File("litter").createNewFile(); } })");
  const Measurement found = run(suite_of_foo(suite));
  ASSERT_TRUE(found.generated);
  EXPECT_EQ(result_of(*found.generated, "a.FooGeneratedTest.hasNoVariables").status, Passed);
  EXPECT_EQ(result_of(*found.generated, "a.FooGeneratedTest.startsAProcess").status, Failed);
  if (!sandbox::can_confine_reads()) GTEST_SKIP() << "this kernel has no Landlock";
  EXPECT_EQ(result_of(*found.generated, "a.FooGeneratedTest.writes").status, Failed);
  EXPECT_FALSE(fs::exists(request.head.modules[0].directory / "litter"));
}

TEST_F(Measure, WarnsIfTheBuildWillNotRunANewSuite) {
  request.head.modules = {build({{"a.Foo", sign_class("Foo")}})};
  request.head.modules[0].tests.includes = {"**/*Spec.java"};
  const Measurement found = run(suite_of_foo(source_of("a.FooGeneratedTest", suite_for("Foo", ""))));
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("will keep generated suites from running")));
}

}  // namespace
}  // namespace joulegate::testing

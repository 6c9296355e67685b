// How much energy a JVM takes depends on the machine, so these tests count work instead: see WorkMeter.
#include "fixture.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// The code under test appends to a file, and each byte is a joule. It also runs bytecodes, which make it
// suspect.
class WorkMeter final : public energy::Meter {
 public:
  explicit WorkMeter(fs::path file) : file_(std::move(file)) { write_file(file_, ""); }

  MeterInfo info() const override { return {}; }
  energy::Reading read() override { return {.machine_joules = static_cast<double>(fs::file_size(file_))}; }
  double joules(const energy::Reading& start, const energy::Reading& end, double) const override {
    return end.machine_joules - start.machine_joules;
  }
  double joules_per_cpu_second() const override { return 1; }

 private:
  fs::path file_;
};

class Comparing : public Measure {
 protected:
  std::string worker(const std::string& name, int units, const std::string& members = "") const {
    return "public class " + name + " { public static void work() { spend(" + std::to_string(units) + R"(); }
      static void spend(int units) {
        for (int i = 0; i < units * 100_000; i++) continue;
        try (java.io.OutputStream file = new java.io.FileOutputStream(")" +
           work_file().string() + R"(", true)) {
          file.write(new byte[units]);
        } catch (java.io.IOException error) { throw new IllegalStateException(error); }
      } )" +
           members + "}";
  }

  Measurement compare(std::vector<Module> base, std::vector<Module> head,
                      const TouchedModule& touched = {"shop", {"a.Foo"}}) {
    request.base = Project{.modules = std::move(base)};
    request.head.modules = std::move(head);
    request.touched = {touched};
    request.limits.min_increase = 0.001;
    request.settings.budget = {Budget::Unit::Joules, 1e9};
    WorkMeter meter(work_file());
    return run_with(meter);
  }

  fs::path work_file() const { return folder.path() / "work"; }
};

class ComparingOnEachFramework : public Comparing, public ::testing::WithParamInterface<TestFramework> {
 protected:
  ComparingOnEachFramework() { framework = GetParam(); }
};

std::string foo_test(const std::string& members) { return "public class FooTest { " + members + " }"; }

constexpr const char* calls_foo = "@Test public void foo() { Foo.work(); } ";
constexpr const char* calls_bar = "@Test public void bar() { Bar.work(); } ";

TEST_P(ComparingOnEachFramework, TakesTheBasesVersionOfTheTestsThatReachTheChange) {
  const Module base = build({{"a.Foo", worker("Foo", 10)},
                             {"a.Bar", worker("Bar", 1000)},
                             {"a.FooTest", foo_test(std::string(calls_foo) + calls_bar +
                                                    "@Test public void deleted() { Foo.work(); }")}});
  const Module head = build({{"a.Foo", worker("Foo", 30)},
                             {"a.Bar", worker("Bar", 1000)},
                             {"a.FooTest", foo_test(std::string(calls_bar) + R"(
                                @Test public void foo() { Foo.work(); Foo.work(); }
                                @Test public void added() { Foo.work(); })")}});
  const Measurement found = compare({base}, {head});
  ASSERT_TRUE(found.change && found.base);
  EXPECT_NEAR(found.change->ratio, 3, 1e-9);
  EXPECT_NEAR(found.change->base_joules, 20, 1e-9);
  EXPECT_EQ(found.change->outcome, Outcome::Over);
  EXPECT_EQ(found.change->tests, 2);  // deleting one does not take it out
  EXPECT_EQ(found.change->pairs, 2);
  EXPECT_FALSE(found.change->first_run);
  EXPECT_EQ(found.base->joules, 1020);
  EXPECT_EQ(found.head.joules, 1090);
  EXPECT_THAT(found.warnings, IsEmpty());
}

TEST_F(Comparing, LeavesOutWhatNoLongerLinksAndRunsOnlyOnceWhatCannotBeRepeated) {
  const std::string once =
      "static int runs; @Test public void once() { Foo.work(); assertEquals(1, ++runs); } ";
  const Module base = build({{"a.Foo", worker("Foo", 20, "static void before() { work(); }")},
                             {"a.FooTest", foo_test(once + "@Test public void edited() { Foo.before(); }")}});
  const Module head = build({{"a.Foo", worker("Foo", 23, "static void after() { work(); }")},
                             {"a.FooTest", foo_test(once + "@Test public void edited() { Foo.after(); }")}});
  const Measurement found = compare({base}, {head});
  ASSERT_TRUE(found.change);
  EXPECT_NEAR(found.change->ratio, 1.15, 1e-9);
  EXPECT_EQ(found.change->outcome, Outcome::Within);
  EXPECT_TRUE(found.change->first_run);
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("leaves out a.FooTest.edited")));
  EXPECT_THAT(found.lost_tests, ElementsAre("a.FooTest.edited"));
}

TEST_F(Comparing, RunsTheBasesTestsUnderHeadsNames) {
  const auto side = [&](const std::string& type, const std::string& method, int units) {
    const std::string uses = replace_all(replace_all(R"(
      static class Mine implements Job { public void run(TYPE by) { by.METHOD(); } }
      static class Sub extends TYPE {}
      @Test public void direct() { new Sub().METHOD(); }
      @Test public void reference() { Job job = TYPE::METHOD; job.run(new TYPE()); }
      @Test public void overriding() { Job job = new Mine(); job.run(new TYPE()); })",
                                                     "TYPE", type),
                                         "METHOD", method);
    const std::string job = method + "Job";
    return build({{"a." + type, worker(type, units, "void " + method + "() { work(); }")},
                  {"a.Job", "interface Job { void " + job + "(" + type + " by); }"},
                  {"a.FooTest", foo_test(replace_all(uses, "run(", job + "("))}});
  };
  request.renames = {{{"a/Foo", "a/Bar"}},
                     {{"a/Foo", "old", "()V", "now"}, {"a/Job", "oldJob", "(La/Foo;)V", "nowJob"}}};
  const Measurement found =
      compare({side("Foo", "old", 10)}, {side("Bar", "now", 30)}, {"shop", {"a.Bar", "a.Foo"}});
  ASSERT_TRUE(found.change) << found.not_compared;
  EXPECT_NEAR(found.change->ratio, 3, 1e-9);
  EXPECT_EQ(found.change->tests, 3);
  EXPECT_THAT(found.change->scope.classes, ElementsAre("a.Bar"));
  EXPECT_THAT(found.lost_tests, IsEmpty());
  const auto spend = std::ranges::find(found.methods, "a.Bar.spend", &MethodCost::name);
  ASSERT_TRUE(spend != found.methods.end() && spend->base_work && spend->head_work);
  EXPECT_NEAR(
      static_cast<double>(spend->head_work->bytecodes) / static_cast<double>(spend->base_work->bytecodes), 3,
      0.05);
  for (const MethodCost& method : found.methods) EXPECT_NE(class_of_method(method.name), "a.Foo");
}

TEST_F(Comparing, TestsThatHeadsBuildTurnsOffAreStillComparedAndSuitesStillRun) {
  const auto side = [&](int units) {
    return build(
        {{"a.Foo", worker("Foo", units, "static final Integer UNITS = " + std::to_string(units) + ";")},
         {"a.FooTest", foo_test(calls_foo)},
         {"a.FooGeneratedTest",
          "public class FooGeneratedTest { @Test public void units() { assertEquals(10, (int) Foo.UNITS); } "
          "}"}});
  };
  const Module base = side(10);
  Module head = side(30);
  for (const bool skips : {true, false}) {
    head.tests.skip = skips;
    if (!skips) head.tests.excludes = {"**/*"};
    const Measurement found = compare({base}, {head});
    ASSERT_TRUE(found.change) << found.not_compared;
    EXPECT_EQ(found.change->outcome, Outcome::Over);
    EXPECT_THAT(statuses(found.head),
                ElementsAre(::testing::Pair("a.FooGeneratedTest.units", TestStatus::Failed)));
    EXPECT_THAT(found.turned_off, ElementsAre("a.FooTest", "a.FooGeneratedTest"));
  }
}

TEST_F(Comparing, SeesWorkThatIsDoneOnlyOnceFromAModuleDownstream) {
  const Module base = build({{"a.Foo", worker("Foo", 10)}});
  const Module head = build({{"a.Foo", worker("Foo", 10, "static { spend(90); }")}});
  const Sources app = {{"b.AppTest", "public class AppTest { @Test public void foo() { a.Foo.work(); } }"}};
  const Measurement found = compare({base, build(app, "app", &base)}, {head, build(app, "app", &head)});
  ASSERT_TRUE(found.change);
  EXPECT_NEAR(found.change->ratio, 10, 1e-9);
  EXPECT_TRUE(found.change->first_run);
}

TEST_F(Comparing, SaysWhyThereIsNothingToCompareButTakesAllTestsForAResource) {
  const Module module = build({{"a.Bar", worker("Bar", 5)}, {"a.FooTest", foo_test(calls_bar)}});
  EXPECT_THAT(compare({module}, {module}).not_compared, HasSubstr("reaches the changed code"));
  EXPECT_THAT(compare({module}, {module}, {"shop"}).not_compared,
              HasSubstr("no class, resource or dependency"));
  const Measurement without_base = compare({}, {module});
  EXPECT_THAT(without_base.not_compared, HasSubstr("the base has no module shop"));
  EXPECT_FALSE(without_base.base);
  const Measurement found = compare({module}, {module}, {"shop", {}, true});
  ASSERT_TRUE(found.change);
  EXPECT_EQ(found.change->outcome, Outcome::Within);
}

TEST_F(Comparing, RunsOneJvmAtATimeIfTestsHoldALock) {
  const std::string test = foo_test(R"(
    static java.io.FileOutputStream file;
    static java.nio.channels.FileLock lock;
    @Test public void foo() throws Exception {
      if (lock == null) lock = (file = new java.io.FileOutputStream("lock")).getChannel().tryLock();
      assertNotNull(lock);
      Foo.work();
    })");
  const Measurement found = compare({build({{"a.Foo", worker("Foo", 10)}, {"a.FooTest", test}})},
                                    {build({{"a.Foo", worker("Foo", 50)}, {"a.FooTest", test}})});
  ASSERT_TRUE(found.change);
  EXPECT_NEAR(found.change->ratio, 5, 1e-9);
  EXPECT_THAT(found.warnings, IsEmpty());
}

TEST_P(ComparingOnEachFramework, JudgesEachTestClassByTheChangedClassesThatItRuns) {
  const auto side = [&](int of_foo, int of_bar) {
    return build({{"a.Foo", worker("Foo", of_foo)},
                  {"a.Bar", worker("Bar", of_bar)},
                  {"a.FooTest", foo_test(calls_foo)},
                  {"a.BarTest", std::string("public class BarTest {") + calls_bar + "}"}});
  };
  const Measurement found = compare({side(10, 500)}, {side(30, 560)}, {"shop", {"a.Bar", "a.Foo"}});
  ASSERT_TRUE(found.change);
  EXPECT_EQ(found.change->outcome, Outcome::Over);
  EXPECT_EQ(found.change->scope.name, "a.FooTest");
  EXPECT_THAT(found.change->scope.classes, ElementsAre("a.Foo"));
  EXPECT_EQ(found.parts.size(), 2);
}

TEST_F(Comparing, CountsTheWorkOfEachMethod) {
  const auto side = [&](int rounds) {
    const std::string loop = "static Object kept; static void fill() { for (int i = 0; i < " +
                             std::to_string(rounds) + "; i++) kept = new long[1000]; }";
    return build({{"a.Foo", worker("Foo", rounds, loop)},
                  {"a.FooTest", foo_test("@Test public void foo() { Foo.work(); Foo.fill(); }")}});
  };
  const Measurement found = compare({side(10)}, {side(1000)});
  const auto fill = std::ranges::find(found.methods, "a.Foo.fill", &MethodCost::name);
  ASSERT_TRUE(fill != found.methods.end() && fill->base_work && fill->head_work);
  EXPECT_EQ(fill->base_work->bytecodes, 6 + 8 * 10);
  EXPECT_EQ(fill->head_work->bytecodes, 6 + 8 * 1000);
  EXPECT_NEAR(static_cast<double>(fill->head_work->allocated_bytes), 8016e3, 1e4);
}

TEST_F(Comparing, AFailingTestIsInNoFigure) {
  const Module module =
      build({{"a.Foo", worker("Foo", 10)},
             {"a.FooTest",
              foo_test(std::string(calls_foo) + "@Test public void bad() { Foo.spend(500); fail(); }")}});
  request.limits.max_energy = 100;
  const Measurement found = compare({module}, {module});
  ASSERT_TRUE(found.change && found.base);
  EXPECT_EQ(found.change->tests, 1);
  // The failure's share of the CPU time is taken out of the 510 J of a run.
  EXPECT_LT(found.head.joules.value_or(510), 505);
  EXPECT_LT(found.base->joules.value_or(510), 505);
  EXPECT_THAT(found.all_tests_joules, ElementsAre(10));
  EXPECT_TRUE(result_of(found.head, "a.FooTest.bad").fails_on_base);
  EXPECT_FALSE(result_of(found.head, "a.FooTest.foo").fails_on_base);
}

TEST_F(Comparing, RunsTheTestsOfAModuleThatHasItsOwnMaxEnergy) {
  const Module module = build({{"a.Foo", worker("Foo", 50)}, {"a.FooTest", foo_test(calls_foo)}}, "g:shop");
  request.limits.budgets = {{.scope = "shop", .max_energy = 10}, {.scope = "shoq", .max_energy = 10}};
  const Measurement found = compare({module}, {module}, {"g:shop"});
  ASSERT_EQ(found.budget_runs.size(), 1);
  EXPECT_THAT(found.budget_runs[0].joules, ElementsAre(50, 50));
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("shoq was not checked, because it names no module")));
}

TEST_F(Comparing, ATestCommandFailsOnlyWithTheSameTests) {
  const auto side = [&](const std::string& name, const std::string& work) {
    write_file(folder.path() / name / "work", work);
    return Project{folder.path() / name,
                   {build({{"a.Foo", "class Foo {}"}})},
                   folder.path() / name,
                   folder.path() / name};
  };
  request.base = side("base", "12");
  request.head = side("head", "123456");
  request.touched = {{"shop", {"a.Foo"}}};
  request.settings.test_command = "cat work >> '" + work_file().string() + "'";
  WorkMeter meter(work_file());
  const auto measured = [&] { return run_with(meter); };
  const Measurement found = measured();
  ASSERT_TRUE(found.change);
  EXPECT_EQ(found.change->outcome, Outcome::Over);
  EXPECT_NEAR(found.head.joules.value_or(0), 6, 1e-9);

  request.touched[0].tests_changed = true;
  EXPECT_EQ(measured().change.value_or(EnergyChange{.outcome = Outcome::Over}).outcome,
            Outcome::Inconclusive);

  request.settings.test_command = "echo no database; exit 4";
  const Measurement failed = measured();
  EXPECT_FALSE(failed.change || failed.head.joules);
  EXPECT_THAT(failed.warnings,
              ::testing::Contains(HasSubstr("failed on head with exit code 4.\nno database")));
}

TEST_F(Comparing, WarnsIfNoTestIsLeft) {
  const auto side = [&](const std::string& method) {
    return build({{"a.Foo", worker("Foo", 1, "static void " + method + "() {}")},
                  {"a.FooTest", foo_test("@Test public void foo() { Foo." + method + "(); }")}});
  };
  const Measurement found = compare({side("before")}, {side("after")});
  EXPECT_FALSE(found.change);
  EXPECT_THAT(found.not_compared, HasSubstr("none of the tests"));
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("leaves out a.FooTest.foo")));
}

INSTANTIATE_TEST_SUITE_P(, ComparingOnEachFramework,
                         ::testing::Values(TestFramework::JUnit4, TestFramework::JUnit5));

}  // namespace
}  // namespace joulegate::testing

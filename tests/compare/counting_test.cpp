// The counted run of each side, the choice of the tests that head runs, and the stored base.
#include <fmt/core.h>

#include "fixture.hpp"
#include "helpers/paths.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"

namespace joulegate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Counting : public Measure {
 protected:
  Counting() { request.caches = {folder.path() / "jdk", folder.path() / "runs"}; }

  static std::string foo(const std::string& body, const std::string& members = "") {
    return "public class Foo { static Object kept; public static void work() throws Exception { " + body +
           " } " + members + " }";
  }

  static std::string test_of(const std::string& name, const std::string& body) {
    return "public class " + name + "Test { @Test public void runs() throws Exception { " + body + " } }";
  }

  static Sources fan(int steps) {
    return {{"a.Foo", foo("for (int j = 0; j < 60; j++) { Thread t = new Thread(() -> kept = mix(7)); "
                          "t.start(); t.join(); }",
                          "static long mix(long x) { for (int i = 0; i < " + std::to_string(steps) +
                              "; i++) x = x * 6364136223846793005L + (x >>> 29) + 1; return x; }")}};
  }

  Project side(Sources sources) {
    sources.try_emplace("a.FooTest", test_of("Foo", "Foo.work();"));
    Module module = build(sources);
    append(module.dependencies, application_libraries({"h2"}));
    return {.modules = {module}, .source_root = module.directory, .build_root = module.directory};
  }

  Measurement compare(Project base, Project head) {
    request.base = std::move(base);
    request.head = std::move(head);
    return run();
  }

  // A test that notes each of its runs.
  std::string noting_test(const std::string& name, const std::string& body) const {
    return test_of(name, "try (java.io.Writer log = new java.io.FileWriter(\"" + log().string() +
                             "\", true)) { log.write(\"" + name + " \"); } " + body);
  }
  std::vector<std::string> take_log() const {
    const std::string text = read_if_present(log()).value_or("");
    fs::remove(log());
    return split(text, ' ');
  }
  fs::path log() const { return folder.path() / "log"; }
};

TEST_F(Counting, CountsEachKindOfWorkInAllThreadsAndTimesNothingThatIsSmall) {
  const auto with = [&](int rounds) {
    return side({{"a.Foo", foo(R"(Thread other = new Thread(() -> {
        try (java.io.OutputStream file = new java.io.FileOutputStream("written")) {
          for (int i = 0; i < )" +
                               std::to_string(rounds) + R"(; i++) { kept = new byte[984]; file.write(1); }
        } catch (java.io.IOException error) { throw new IllegalStateException(error); }
      });
      other.start();
      other.join();)")}});
  };
  const Measurement found = compare(with(200), with(1200));
  ASSERT_TRUE(found.counted && found.change);
  const CountedWork& work = *found.counted;
  EXPECT_EQ(work.head.system_calls - work.base.system_calls, 1000);
  EXPECT_NEAR(static_cast<double>(work.head.allocated_bytes - work.base.allocated_bytes), 1e6, 5e4);
  // Twelve of each round's are the project's, and the rest the JDK's.
  EXPECT_GT(work.head.bytecodes - work.base.bytecodes, 15'000);
  EXPECT_LT(work.head.bytecodes - work.base.bytecodes, 60'000);
  EXPECT_TRUE(found.change->is_counted());
  EXPECT_EQ(found.change->outcome, Outcome::Within);
  EXPECT_THAT(found.warnings, IsEmpty());
}

TEST_F(Counting, ARecursionThatFitsTheUsualStackIsCounted) {
  const auto with = [&](const std::string& step) {
    return side({{"a.Foo", foo("kept = depth(9000);",
                               "static long depth(long n) { return n == 0 ? 0 : " + step + "; }")}});
  };
  const Measurement found = compare(with("depth(n - 1) + 1"), with("1 + depth(n - 1)"));
  ASSERT_TRUE(found.counted);
  EXPECT_GT(found.counted->head.bytecodes, 9000);
  EXPECT_THAT(found.warnings, IsEmpty());
}

TEST_F(Counting, LoadingClassesIsNoWorkOfATest) {
  const Measurement found =
      compare(side({{"a.Foo", foo("")}}),
              side({{"a.Foo", foo("kept = javax.xml.parsers.DocumentBuilderFactory.class; "
                                  "Runnable linked = () -> {}; kept = java.time.ZoneOffset.UTC;")}}));
  ASSERT_TRUE(found.counted);
  EXPECT_NEAR(static_cast<double>(found.counted->head.bytecodes),
              static_cast<double>(found.counted->base.bytecodes), 3000);
}

TEST_F(Counting, SearchingAgainAndAgainForAMissingClassIsWorkOfATest) {
  const std::string search = R"(for (int i = 0; i < 200; i++) {
      try { kept = Foo.class.getClassLoader().loadClass("a.Absent"); } catch (ClassNotFoundException none) {} })";
  const Measurement found = compare(side({{"a.Foo", foo("")}}), side({{"a.Foo", foo(search)}}));
  ASSERT_TRUE(found.counted);
  EXPECT_GT(found.counted->head.bytecodes, found.counted->base.bytecodes + 200'000);
}

TEST_F(Counting, ATestThatOnlyReadsWhatChangedCodeLeftInACacheRunsOnHead) {
  for (const std::string cache :
       {"static Integer rate; static int get() { if (rate == null) rate = Foo.rate(); return rate; }",
        "static final java.util.Map<Integer, Integer> RATES = new java.util.HashMap<>(); "
        "static int get() { return RATES.computeIfAbsent(1, key -> Foo.rate()); }",
        "static final Rates ONE = new Rates(); final java.util.List<Integer> all = new "
        "java.util.ArrayList<>(); "
        "static int get() { if (ONE.all.isEmpty()) ONE.all.add(Foo.rate()); return ONE.all.get(0); }",
        "static final Rates ONE = new Rates(); Integer rate; static int get() { return ONE.own(); } "
        "int own() { if (rate == null) rate = Foo.rate(); return rate; }"}) {
    request.caches.base_runs.clear();
    const auto with = [&](const std::string& rate) {
      return side({{"a.Foo", "public class Foo { static int rate() { return " + rate + "; } }"},
                   {"a.Rates", "public class Rates { " + cache + " }"},
                   {"a.FooTest", test_of("Foo", "Rates.get();")},
                   {"a.OtherTest", test_of("Other", "")},
                   {"a.ReaderTest", test_of("Reader", "assertEquals(5, Rates.get());")}});
    };
    EXPECT_EQ(statuses(compare(with("5"), with("6")).head).at("a.ReaderTest.runs"), TestStatus::Failed)
        << cache;
  }
}

TEST_F(Counting, AStoredBaseLeavesOnlyTheAffectedTestsToRun) {
  const auto with = [&](const std::string& body) {
    return side({{"a.Foo", foo(body)},
                 {"a.Bar", "public class Bar { static int sign(int n) { return n < 0 ? -1 : 1; } }"},
                 {"a.FooTest", noting_test("Foo", "Foo.work();")},
                 {"a.BarTest", noting_test("Bar", "Bar.sign(1);")}});
  };
  const Project base = with("");
  const Project head = with("if (kept == null) kept = 1;");
  const Measurement first = compare(base, head);
  EXPECT_EQ(std::ranges::count(take_log(), "Bar"), 1);

  const Measurement found = compare(base, head);
  EXPECT_THAT(take_log(), ::testing::AllOf(Contains("Foo"), ::testing::Not(Contains("Bar"))));
  EXPECT_EQ(statuses(found.head), statuses(first.head));
  EXPECT_EQ(found.head.tests.size(), 2);
  EXPECT_EQ(found.head.reused_tests, 1);
  ASSERT_TRUE(found.base && found.head.coverage && found.head.joules && found.base->joules);
  EXPECT_EQ(std::pair(found.head.coverage->branch.covered, found.head.coverage->branch.total),
            std::pair(2, 4));
  EXPECT_EQ(std::pair(found.base->source, found.head.source),
            std::pair(JoulesSource::Stored, JoulesSource::Scaled));
  EXPECT_NEAR(*found.head.joules / *found.base->joules, 1, 0.02);

  for (const fs::path& file : list_files(folder.path() / "runs", ".run")) write_file(file, "damaged");
  write_file(folder.path() / "jdk/jdk.jar", "damaged");
  const Measurement mended = compare(base, head);
  EXPECT_EQ(mended.base->source, JoulesSource::Metered);
  EXPECT_THAT(mended.warnings, IsEmpty());
}

TEST_F(Counting, AChangeReachesTestsThroughInitializersDeclarationsAndFiles) {
  const auto with = [&](const std::string& value, const std::string& mark, const std::string& data) {
    Project project =
        side({{"a.Foo", "public class Foo { static int value() { return " + value + "; } }"},
              {"a.Table", "public class Table { static final int VALUE = Foo.value(); }"},
              {"a.Marked", mark + " interface Marked {}"},
              {"a.FooTest", test_of("Foo", "assertTrue(Table.VALUE > 0);")},
              {"a.LaterTest", test_of("Later", "assertEquals(1, Table.VALUE);")},
              {"a.MarkTest", test_of("Mark", "assertEquals(0, Marked.class.getAnnotations().length);")},
              {"a.ReadTest",
               test_of("Read", "assertEquals('x', new java.io.FileInputStream(\"data\").read());")}});
    write_file(project.build_root / "data", data);
    return project;
  };
  const Project base = with("1", "", "x");
  EXPECT_TRUE(result_of(compare(base, with("2", "", "x")).head, "a.LaterTest.runs").failed());
  EXPECT_TRUE(result_of(compare(base, with("1", "@Deprecated", "x")).head, "a.MarkTest.runs").failed());
  EXPECT_TRUE(result_of(compare(base, with("1", "", "y")).head, "a.ReadTest.runs").failed());
  EXPECT_EQ(compare(base, with("1", "", "x")).head.reused_tests, 4);
}

TEST_F(Counting, ATestThatNeedsAnotherToRunFirstGetsIt) {
  const auto with = [&](const std::string& body) {
    return side({{"a.Foo", foo(body)},
                 {"a.EarlyTest", test_of("Early", "System.setProperty(\"ready\", \"true\");")},
                 {"a.FooTest", test_of("Foo", "Foo.work(); assertTrue(Boolean.getBoolean(\"ready\"));")}});
  };
  EXPECT_EQ(result_of(compare(with(""), with("kept = 1;")).head, "a.FooTest.runs").status,
            TestStatus::Passed);
}

TEST_F(Counting, AStoredPassIsCheckedBeforeHeadIsBlamed) {
  const std::string test =
      test_of("Foo", "Foo.work(); assertFalse(new java.io.File(\"" + log().string() + "\").exists());");
  const Project base = side({{"a.Foo", foo("")}, {"a.FooTest", test}});
  const Project head = side({{"a.Foo", foo("kept = 1;")}, {"a.FooTest", test}});
  compare(base, head);
  write_file(log(), "");
  EXPECT_TRUE(result_of(compare(base, head).head, "a.FooTest.runs").fails_on_base);
}

constexpr const char* is_counted =
    "java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().contains(\"-Xshare:off\")";

TEST_F(Counting, ATestThatFailsOnlyWithCountersPassesAndIsTimed) {
  const std::string test = test_of("Foo", fmt::format("assertFalse({}); Foo.work();", is_counted));
  const Measurement found = compare(side({{"a.Foo", foo("")}, {"a.FooTest", test}}),
                                    side({{"a.Foo", foo("kept = 1;")}, {"a.FooTest", test}}));
  const TestResult& result = result_of(found.head, "a.FooTest.runs");
  EXPECT_FALSE(result.failed() || result.flaky);
  EXPECT_EQ(found.head.coverage.value_or(Coverage{}).line.covered, 1);
  ASSERT_TRUE(found.change);
  EXPECT_FALSE(found.change->is_counted());
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("a.FooTest.runs, which passes only without counters")));
}

TEST_F(Counting, WhereItCannotRunTheTestsAreTimed) {
  const std::string test = test_of("Foo", fmt::format("if ({}) System.exit(1); Foo.work();", is_counted));
  const Measurement found = compare(side({{"a.Foo", foo("")}, {"a.FooTest", test}}),
                                    side({{"a.Foo", foo("kept = 1;")}, {"a.FooTest", test}}));
  EXPECT_EQ(result_of(found.head, "a.FooTest.runs").status, TestStatus::Passed);
  EXPECT_GE(found.change.value_or(EnergyChange{}).pairs, 3);
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("Work could not be counted in shop on the base")));
}

TEST_F(Counting, AQueryForEachRowIsFoundWithItsLine) {
  const auto with = [&](const std::string& for_each) {
    return side(
        {{"a.Foo",
          foo(R"java(try (java.sql.Connection db = java.sql.DriverManager.getConnection("jdbc:h2:mem:")) {
        java.sql.ResultSet rows = db.createStatement().executeQuery("select x from system_range(1, 5)");
        java.sql.PreparedStatement one = db.prepareStatement("select 'secret', x from system_range(1, 9) where x = ?");
        while (rows.next()) { one.setInt(1, rows.getInt(1)); )java" +
              for_each + " } }")}});
  };
  const Measurement found = compare(with(""), with("one.executeQuery();"));
  ASSERT_EQ(found.statements.size(), 1);
  const RepeatedStatement& query = found.statements[0];
  EXPECT_EQ(query.statement, "select ?, x from system_range(?) where x = ?");
  EXPECT_EQ(std::tuple(query.method, query.line, query.times), std::tuple("a.Foo.work", 6, 5));
  EXPECT_EQ(std::pair(query.base_statements, query.head_statements), std::pair(1UL, 6UL));
  EXPECT_EQ(found.change.value_or(EnergyChange{}).outcome, Outcome::Over);
}

TEST_F(Counting, AProcessMakesATestSuspectUnlessItOnlyServesAStart) {
  const std::string process =
      "try { new ProcessBuilder(\"true\").start().waitFor(); } catch (Exception e) { }";
  const auto outcome = [&](const std::string& in_test, const std::string& in_start) {
    request.caches.base_runs.clear();
    request.settings.budget = {Budget::Unit::Evaluations, 1};
    const auto with = [&](const std::string& body) {
      return side({{"a.Foo", foo(in_test + body, "static {" + in_start + "}")}});
    };
    return compare(with(""), with("kept = 1;")).change.value_or(EnergyChange{}).outcome;
  };
  EXPECT_EQ(outcome("", process), Outcome::Within);
  EXPECT_NE(outcome(process, ""), Outcome::Within);
}

TEST_F(Counting, AnEditedTestIsCountedAsTheBaseHasIt) {
  const auto with = [&](const std::string& kept, const std::string& test) {
    return side({{"a.Foo", foo("for (int i = 0; i < 100_000; i++) if (i % 2 == 0) kept = " + kept + ";")},
                 {"a.FooTest", test_of("Foo", test)}});
  };
  const Measurement found = compare(with("\"a\"", "Foo.work();"), with("\"b\"", "Foo.work(); Foo.work();"));
  ASSERT_TRUE(found.counted);
  EXPECT_NEAR(found.counted->ratio(), 1, 0.01);
}

TEST_F(Counting, ASuspectThatNeedsItsNeighbourIsTimedWithIt) {
  const auto with = [&](const std::string& rounds) {
    return side(
        {{"a.Foo", foo("long x = 1; for (int i = 0; i < " + rounds + "; i++) x = x * 31 % 65521; kept = x;",
                       "static void create() { kept = 0; }")},
         {"a.FooTest",
          R"(@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING) public class FooTest {
                    @Test public void create() { Foo.create(); }
                    @Test public void search() throws Exception { assertNotNull(Foo.kept); Foo.work(); } })"}});
  };
  const Measurement found = compare(with("1_000_000"), with("40_000_000"));
  EXPECT_EQ(found.change.value_or(EnergyChange{}).outcome, Outcome::Over);
  EXPECT_THAT(found.lost_tests, IsEmpty());
}

TEST_F(Counting, AThreadThatWaitsIsNotTheCause) {
  const Measurement found = compare(side(fan(40'000)), side(fan(2'000'000)));
  ASSERT_FALSE(found.methods.empty());
  EXPECT_EQ(found.methods[0].name, "a.Foo.mix");
  for (const MethodCost& method : found.methods) {
    EXPECT_TRUE(method.name != "a.Foo.work" || method.head_joules < found.methods[0].head_joules / 3);
  }
}

TEST_F(Counting, ASuspectThatTheBudgetCannotPayForIsInconclusive) {
  request.settings.budget = {Budget::Unit::Evaluations, 1};
  const Measurement found = compare(side(fan(40'000)), side(fan(400'000)));
  ASSERT_TRUE(found.change);
  EXPECT_EQ(found.change->outcome, Outcome::Inconclusive);
  EXPECT_GT(found.change->ratio, 5);
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("raise [measure] budget")));
}

}  // namespace
}  // namespace joulegate::testing

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "budget/history.hpp"
#include "budget/split.hpp"
#include "helpers/javac.hpp"
#include "jvm/jdk.hpp"
#include "support/text.hpp"
#include "workbench.hpp"

namespace joulegate::budget {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view small =
    "package p; public class Small { public int sign(int n) { return n < 0 ? -1 : 1; } }";

TEST(Split, FollowsComplexityAndAddsUpToTheBudget) {
  Workbench bench(
      {{"p/Empty.java", "package p; interface Empty {}"},
       {"p/Large.java",
        "package p; class Large { class In { boolean f(int n) { return n > 1 && n < 9 || n == 0; } } }"},
       {"p/Small.java", std::string(small)}});
  const std::vector<BudgetShare> shares = plan_shares(bench.request.groups, {Budget::Unit::Joules, 240});
  ASSERT_EQ(shares.size(), 3U);
  EXPECT_EQ(std::pair(shares[1].complexity, shares[1].branches), std::pair(6, 6));
  EXPECT_DOUBLE_EQ(shares[0].amount, 0);
  EXPECT_DOUBLE_EQ(shares[1].amount, 240.0 * 16 / 25);
  EXPECT_DOUBLE_EQ(shares[2].amount, 240.0 * 9 / 25);
}

TEST(Split, CountsComplexityAsLizardAndOnlyChangedBranchesThatLackTests) {
  Workbench bench(Sources{{"Mixed.java", R"(class Mixed {
    Mixed() {}
    int f(String s, int n, java.io.Reader r) throws Exception {
      switch (s) { case "a": case "b": n++; break; case "c": n--; break; default: n = 0; }
      try { n += r.read(); } catch (java.io.IOException e) { n = -1; } finally { n *= 2; }
      for (int i = 0; i < n && i < 9; i++) n = n > 5 ? n - 1 : n;
      return n;
    } })"}});
  const auto share = [&] { return plan_shares(bench.request.groups, {}).at(0); };
  EXPECT_EQ(share().complexity, 9);  // by Lizard
  EXPECT_EQ(share().open_branches, 9);
  bench.group().classes[0].covered_lines = {4};
  EXPECT_EQ(share().open_branches, 6);
  bench.group().classes[0].changed_methods = {{.class_name = "Mixed", .name = "<init>", .descriptor = "()V"}};
  EXPECT_EQ(share().open_branches, 0);
}

TEST(Campaign, SearchesThatTakeTurnsInOneWorkerKeepTheirStateAndLeaveAHistory) {
  Sources sources;
  for (const std::string name : {"A", "B", "C"}) {
    // The last branch cannot be reached, so no search ends by itself.
    sources["p/" + name + ".java"] =
        "package p; public class " + name + " { public int of(int n) { switch (n) { case 4" +
        std::to_string(name[0]) +
        ": return 7; case -9000: return 8; default: } return n > 1 && n < 0 ? 1 : 2; } }";
  }
  Workbench bench(sources);
  bench.request.budget = {Budget::Unit::CpuSeconds, 7};
  bench.request.state_dir = bench.root();
  for (const ClassResult& result : bench.generate().classes) {
    EXPECT_THAT(result.source, ::testing::AllOf(HasSubstr("assertEquals(7,"), HasSubstr("assertEquals(8,")));
    EXPECT_TRUE(History(bench.root()).useful_seconds(result.name));
  }
  EXPECT_TRUE(bench.run_suites().succeeded());
}

TEST(Campaign, NamesTheClassesThatTheBudgetLeavesOut) {
  Workbench bench({{"p/Small.java", std::string(small)}, {"p/Tiny.java", "package p; public class Tiny {}"}});
  bench.request.budget.amount = 1;
  EXPECT_THAT(bench.generate().warnings, ::testing::ElementsAre(HasSubstr("left out p.Tiny.")));
}

std::string unused_method() {
  std::string text = "private static void unused(int n) { ";
  for (int i = 0; i < 60; ++i) text += fmt::format("if (n == {}) n++; ", i);
  return text + "}";
}

TEST(Campaign, LeavesNoClassOutWhileMuchOfTheBudgetRemains) {
  // Each looks far costlier than it is.
  Sources sources;
  for (int i = 0; i < 30; ++i) {
    sources[fmt::format("p/C{}.java", i)] =
        fmt::format("package p; public class C{} {{ private C{}() {{}} {} }}", i, i, unused_method());
  }
  Workbench bench(sources);
  bench.request.budget = {Budget::Unit::CpuSeconds, 8};
  for (const ClassResult& result : bench.generate().classes)
    EXPECT_EQ(result.reason, "it has nothing that a test in its package can call") << result.name;
}

TEST(Campaign, ASearchThatGainsNothingEndsSoon) {
  Workbench bench(Sources{
      {"p/Done.java", "package p; public class Done { public static int twice(int n) { return 2 * n; }\n" +
                          unused_method() + " }"}});
  bench.group().classes[0].covered_lines = {1};
  bench.request.budget.amount = 3'000'000;
  const ClassResult& result = bench.generate().classes[0];
  EXPECT_TRUE(result.is_exhausted);
  EXPECT_LT(result.evaluations, 400'000U);
}

TEST(Campaign, ASearchWhoseTestsAreSlowInsideTheJdkEndsWithMostOfItsBudgetLeft) {
  Workbench bench(Sources{{"p/Slow.java", R"(package p; public class Slow {
      private static final java.math.BigInteger LARGE = java.math.BigInteger.ONE.shiftLeft(2000).setBit(0);
      public static int of(int n) { return java.math.BigInteger.TEN.modPow(LARGE, LARGE).signum() + (n > 1 && n < 0 ? 1 : 2); } })"}});
  bench.request.budget = {Budget::Unit::CpuSeconds, 100};
  EXPECT_LT(bench.generate().cpu_seconds, bench.request.budget.amount / 2);
  EXPECT_THAT(bench.result("p.Slow").reason, HasSubstr("coverage had stopped growing"));
}

TEST(Campaign, ValidationTakesClassesAndResourcesFromJarsAsAJvmDoes) {
  const TempDir library;
  const auto compile = [&](const std::string& word, const fs::path& folder) {
    testing::compile_java(
        {{"q/Edition.java",
          "package q; public class Edition { public static String name() { return \"" + word + "\"; } }"}},
        folder, {"--release", "9"});
  };
  const fs::path content = library.path() / "content";
  compile("early", content);
  compile("late", content / "META-INF/versions/9");
  write_file(content / "q/texts/first.txt", "A");
  write_file(library.path() / "manifest", "Multi-Release: true\n");
  const fs::path jar = library.path() / "edition.jar";
  ASSERT_TRUE(run_process({{jvm::find_jdk().tool("jar"), "cfm", jar, library.path() / "manifest", "-C",
                            content, "."}})
                  .succeeded());
  Workbench bench(Sources{{"p/Reader.java", R"(package p; public class Reader {
      private static final int FIRST = first();
      private static int first() {
        try { return Reader.class.getResourceAsStream("/q/texts/first.txt").read(); } catch (java.io.IOException e) { return 0; }
      }
      public static String edition() { return q.Edition.name(); }
      public static int letter() { return FIRST; }
    })"}},
                  {"-cp", jar});
  bench.group().class_path.push_back(jar);
  const std::string source = bench.generate().classes[0].source;
  EXPECT_THAT(source, HasSubstr("assertEquals(65,"));
  EXPECT_THAT(source, ::testing::Not(HasSubstr("early")));
  EXPECT_TRUE(bench.run_suites().succeeded());
}

TEST(Campaign, ATooSmallBudgetGeneratesNothingAndSaysWhatIsNeeded) {
  Workbench bench(Sources{{"p/Small.java", std::string(small)}});
  bench.request.budget = {Budget::Unit::CpuSeconds, 0.5};
  const ClassResult& result = bench.generate().classes[0];
  EXPECT_EQ(result.status, ClassStatus::Skipped);
  EXPECT_THAT(result.reason,
              ::testing::MatchesRegex("the budget is too small; this call needs at least [0-9.]+s"));
  EXPECT_EQ(result.evaluations, 0U);
}

TEST(Campaign, NeverRunsMoreTestsThanTheBudgetAllows) {
  Workbench bench(Sources{{"p/Small.java", std::string(small)}});
  bench.request.budget.amount = 37;
  EXPECT_EQ(bench.generate().classes[0].evaluations, 37U);
}

TEST(Campaign, AClassThatCannotBeLoadedIsReportedAndTheOthersGoOn) {
  Workbench bench(
      {{"p/Angry.java", "package p; public class Angry { static int n = Integer.parseInt(\"x\"); }"},
       {"p/Broken.java", "package p; public class Broken {}"},
       {"p/Orphan.java", "package p; public class Orphan extends Parent {} class Parent {}"},
       {"p/Small.java", std::string(small)}});
  fs::remove(bench.classes() / "p/Parent.class");
  write_file(bench.classes() / "p/Broken.class", "\xCA\xFE\xBA\xBE");
  bench.group().classes.push_back({"p.Missing"});
  bench.group().framework = TestFramework::JUnit5;
  bench.generate();
  for (const auto& [name, cause] : {std::pair{"p.Angry", "NumberFormatException"},
                                    {"p.Broken", "is broken"},
                                    {"p.Orphan", "p.Parent"},
                                    {"p.Missing", "not on the class path"}}) {
    EXPECT_EQ(bench.result(name).status, ClassStatus::Failed);
    EXPECT_THAT(bench.result(name).reason, HasSubstr(cause));
  }
  EXPECT_THAT(bench.result("p.Small").source, HasSubstr("import org.junit.jupiter.api.Test;"));
}

TEST(Campaign, RefreshesOnlyItsOwnSuiteOfOtherBytecode) {
  Workbench bench(Sources{{"p/Small.java", std::string(small)}});
  const ClassResult first = bench.generate().classes[0];
  const auto status_with = [&](const std::string& suite) {
    bench.group().classes[0].existing_suite = suite;
    return bench.generate().classes[0].status;
  };
  testing::compile_java({{"p/Small.java", "\n\n// moved down\n" + std::string(small)}}, bench.classes());
  EXPECT_EQ(status_with(first.source), ClassStatus::Unchanged);
  EXPECT_EQ(bench.result("p.Small").tests, first.tests);

  testing::compile_java({{"p/Small.java", replace_all(small, "-1", "-2")}}, bench.classes());
  EXPECT_EQ(status_with("class SmallGeneratedTest {}"), ClassStatus::Skipped);
  EXPECT_EQ(status_with(first.source.substr(0, first.source.size() - 2)), ClassStatus::Failed);
  EXPECT_EQ(status_with(first.source), ClassStatus::Refreshed);
  EXPECT_THAT(bench.result("p.Small").source, HasSubstr("assertEquals(-2,"));
}

}  // namespace
}  // namespace joulegate::budget

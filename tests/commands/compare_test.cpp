#include "commands/plain_project.hpp"
#include "helpers/javac.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

class Compare : public JobTest {
 protected:
  std::vector<std::string> rows() const { return split(read_file(report_folder() / "runs.csv"), '\n'); }

  fs::path classes = checkout.outside("classes");
};

TEST_F(Compare, RunsEveryAlgorithmInTurnsAndResumes) {
  compile_java({{"shop/A.java", sign_class("A")}}, classes);
  const auto compare = [&](const char* seeds) {
    return run({"compare", "--class-path", classes, "--class", "shop.A,shop.Missing", "--budget", "1500evals",
                "--seeds", seeds});
  };
  ASSERT_EQ(compare("1"), 0) << output;
  const std::vector<std::string> first = rows();
  ASSERT_EQ(first.size(), 8U);
  EXPECT_THAT(std::vector(first.begin() + 1, first.end()), Each(HasSubstr(",4,4,1,")));
  EXPECT_THAT(report.at("warnings"), ElementsAre("shop.Missing is left out: it is not on the class path."));

  ASSERT_EQ(compare("2"), 0) << output;
  const std::vector<std::string> all = rows();
  ASSERT_EQ(all.size(), 15U);
  EXPECT_EQ(std::vector(all.begin(), all.begin() + 8), first);
  EXPECT_EQ(report.at("comparison").at("pairs").size(), 21U);
  EXPECT_THAT(read_file(report_folder() / "report.html"),
              AllOf(HasSubstr("Low complexity: joules"), HasSubstr("Total dominance")));
}

TEST_F(Compare, NamesTheHandWrittenTestThatCostsMuchAndCoversNothingAlone) {
  checkout.write(plain_project(checkout));
  checkout.commit(
      {{"src/shop/A.java",
        sign_class("A", "  static int hard(String s) {\n return s.hashCode() == 106032910 ? 1 : 0; }\n")},
       {"test/shop/QuickTest.java", R"(package shop;
    public class QuickTest { @org.junit.Test public void big() { A.of(10); A.hard("q7#Zk"); } })"},
       {"test/shop/SlowTest.java", R"(package shop;
    public class SlowTest { @org.junit.Test public void big() {
      for (int i = 0; i < 3_000_000; i++) A.of(10 + Integer.toString(i).length()); } })"}});
  ASSERT_EQ(run({"compare", "--hand-written", "--budget", "2000evals", "--without", "seeding"}), 0) << output;
  const nlohmann::json& found = report.at("comparison");
  const nlohmann::json& dearest = found.at("test_classes").at(0);
  EXPECT_EQ(dearest.at("name"), "shop.SlowTest");
  EXPECT_EQ(dearest.at("branches_alone"), 0);
  EXPECT_EQ(dearest.at("complexity"), 1.5);
  EXPECT_EQ(found.at("hand_written").at("coverage").at("branches_covered"), 2);
  EXPECT_EQ(found.at("generated").at("coverage").at("branches_covered"), 5);
  for (const nlohmann::json& each : found.at("test_classes"))
    EXPECT_EQ(each.at("branches_alone"), each.at("generated")                  ? 4
                                         : each.at("name") == "shop.QuickTest" ? 1
                                                                               : 0)
        << each;
  EXPECT_EQ(checkout.git({"status", "--porcelain"}), "");
}

TEST_F(Compare, AProfileAddsUpAndNamesTheDearMethod) {
  // A call must last long enough to be sampled, yet not be so large that it runs out of fuel.
  compile_java({{"shop/A.java", sign_class("A", R"(  static int dear(int n) {
    return "ab".repeat(20000).replaceAll("a", "c").length() == n ? 1 : 0; })")}},
               classes);
  ASSERT_EQ(run({"generate", "--class-path", classes, "--class", "shop.A", "--out", "out", "--profile",
                 "--budget", "600evals"}),
            0)
      << output;
  double joules = 0;
  for (const nlohmann::json& phase : report.at("profile").at("phases"))
    joules += phase.at("joules").get<double>();
  EXPECT_NEAR(joules / report.at("generation").at("joules").get<double>(), 1, 0.02);
  EXPECT_EQ(report.at("profile").at("methods").at(0).at("name"), "shop.A.dear");
}

TEST_F(Compare, RuntoolTakesOneBudgetForAllClassesOrOneForEach) {
  compile_java(
      {{"shop/A.java", sign_class("A", "  static void no() { throw new IllegalStateException(); }\n")},
       {"shop/B.java", sign_class("B")}},
      classes);
  for (const char* orders :
       {"20\nshop.A\nshop.Missing\nshop.B\n", "20\r\nshop.A\r\n20\r\nshop.Missing\r\n30\r\nshop.B\r\n"}) {
    const TempDir folder;
    write_file(folder.path() / "orders", "BENCHMARK\nsrc\n" + classes.string() + "\n1\nno.jar\n3\n" + orders);
    const ProcessResult result =
        run_process({{"sh", "-c", R"("$0" runtool <orders 2>log)", joulegate_binary()}, folder.path()});
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(result.output, "READY\nREADY\nREADY\nREADY\n");
    const Files suites = read_files(folder.path() / "temp/testcases");
    ASSERT_THAT(suites, ElementsAre(Pair("shop/AGeneratedTest.java",
                                         AllOf(HasSubstr("org.junit.Test"), Not(HasSubstr("assertThrows")))),
                                    Key("shop/BGeneratedTest.java")));
    compile_java(suites, folder.path() / "out",
                 {"--release", "8", "-cp", classes.string() + ":" + join(java_libraries(), ":")});
  }
}

}  // namespace
}  // namespace joulegate::testing

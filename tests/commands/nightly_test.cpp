#include <regex>
#include <thread>

#include "commands/plain_project.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

constexpr const char* suite_of_a = "test/shop/AGeneratedTest.java";
constexpr const char* suite_of_b = "test/shop/BGeneratedTest.java";

class Nightly : public JobTest {
 protected:
  Nightly() {
    checkout.write(plain_project(checkout));
    checkout.commit({{"src/shop/A.java", sign_class("A")}, {"src/shop/B.java", sign_class("B")}});
  }

  void regenerate(std::vector<std::string> flags = {"--budget", "6000evals"}) {
    flags.insert(flags.begin(), "regenerate");
    ASSERT_EQ(run(flags), 0) << output;
  }
  std::string read(const char* path) const { return read_file(checkout.root() / path); }
  std::string changed_files() const {
    return checkout.git({"status", "--porcelain", "--untracked-files=all"});
  }
  std::string without_big(const char* suite) const {
    return std::regex_replace(read(suite), std::regex(R"(\n.*checksum.*\n *@Test\n[^}]*"big"[^}]*\}\n)"), "");
  }
};

TEST_F(Nightly, CoversWhatTheProjectsTestsDoNotAndThenHasNothingToAdd) {
  checkout.commit({{"test/shop/BTest.java", R"(package shop;
    public class BTest { @org.junit.Test public void all() { B.of(10); B.of(-1); B.of(0); } })"}});
  regenerate();
  EXPECT_EQ(changed_files(), std::string("?? ") + suite_of_a);
  EXPECT_EQ(report.at("coverage").at("head").at("branch"), 0.5);
  EXPECT_EQ(report.at("coverage").at("head_with_generated").at("branch"), 1);
  EXPECT_EQ(report.at("suites").at(0).at("branches_gained"), 4);

  checkout.commit();
  regenerate();
  EXPECT_EQ(changed_files(), "");
  EXPECT_EQ(report.at("generation").at("cpu_seconds"), 0);
  EXPECT_EQ(report.at("history").size(), 2U);
  EXPECT_THAT(read_file(report_folder() / "report.html"),
              HasSubstr("Energy of one run, estimated</figcaption>"));
}

using NightlyOnMaven = JobTest;

TEST_F(NightlyOnMaven, OffersNoSuiteThatTheProjectsCompilerFlagsReject) {
  std::string pom = Pom{.dependencies = test_dependency("junit:junit:4.13.2"),
                        .properties =
                            "<maven.compiler.release>11</maven.compiler.release>"
                            "<maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>"}
                        .text();
  pom.insert(pom.find("</plugin>"),
             "<configuration><testCompilerArgument>-Xdoclint:all/protected</testCompilerArgument>"
             "</configuration>");
  checkout.commit({{"pom.xml", pom}, {fee_source, fee_class(500)}});
  ASSERT_EQ(run({"regenerate"}), 0) << output;
  EXPECT_FALSE(fs::exists(checkout.root() / fee_suite));
  EXPECT_THAT(report.dump(), HasSubstr("no comment"));
}

TEST_F(Nightly, WhatTheTeamDeletedStaysAwayWithoutAnyState) {
  regenerate();
  checkout.commit();
  ASSERT_THAT(read(suite_of_a), HasSubstr("\"big\""));
  fs::remove(checkout.root() / suite_of_b);
  checkout.commit({{suite_of_a, without_big(suite_of_a)}});
  checkout.commit({{"src/shop/A.java",
                    sign_class("A", "  static String or(boolean b) { return b ? \"yes\" : \"no\"; }\n")}});
  fs::remove_all(checkout.outside("state"));

  regenerate();
  EXPECT_EQ(changed_files(), std::string(" M ") + suite_of_a);
  EXPECT_THAT(read(suite_of_a), AllOf(HasSubstr("\"yes\""), Not(HasSubstr("\"big\""))));
  regenerate({"--budget", "6000evals", "--forget-deletions"});
  EXPECT_THAT(read(suite_of_a), HasSubstr("\"big\""));
  EXPECT_THAT(read(suite_of_b), HasSubstr("\"big\""));
}

TEST_F(Nightly, ATestThatAReviewerTookOutOfTheOfferStaysAway) {
  regenerate();
  checkout.commit({{suite_of_a, without_big(suite_of_a)}});
  for (int night = 0; night < 2; ++night) {
    regenerate();
    EXPECT_EQ(changed_files(), "");
  }
}

TEST_F(Nightly, ASuiteFromElsewhereIsNoReviewOfAnUntakenOffer) {
  regenerate();
  const std::regex fingerprint("[0-9a-f]{16}");
  const std::string other = std::regex_replace(without_big(suite_of_a), fingerprint, "0123456789abcdef");
  ASSERT_NE(other, without_big(suite_of_a));
  checkout.commit({{suite_of_a, other}});
  regenerate();
  EXPECT_THAT(read(suite_of_a), HasSubstr("\"big\""));
}

TEST_F(Nightly, ASuiteThatAMergeCommitDeletedStaysAway) {
  regenerate();
  checkout.commit();
  checkout.git({"checkout", "--quiet", "-b", "side"});
  checkout.commit({{"README.md", "On the side."}});
  checkout.git({"checkout", "--quiet", "-"});
  checkout.git({"merge", "--quiet", "--no-ff", "--no-commit", "side"});
  fs::remove(checkout.root() / suite_of_b);
  checkout.commit();
  regenerate();
  EXPECT_EQ(changed_files(), "");
}

TEST_F(Nightly, RepairsAFailingSuiteAndRemovesAnOrphan) {
  regenerate();
  checkout.commit();
  fs::remove(checkout.root() / "src/shop/B.java");
  checkout.commit({{"src/shop/A.java", replace_all(sign_class("A"), "big", "huge")}});
  regenerate();
  EXPECT_EQ(changed_files(), std::string(" M ") + suite_of_a + "\n D " + suite_of_b);
  EXPECT_THAT(column("behaviour_changes", "now"), AllOf(Not(IsEmpty()), Each("\"huge\"")));
}

TEST_F(Nightly, OffersAnUntakenSuiteAgainAndSkipsAClassThatStoppedGaining) {
  checkout.commit(
      {{"src/shop/A.java", sign_class("A", "  static int never(int n) { return n * n == 2 ? 1 : 0; }\n")}});
  regenerate({"--budget", "60s"});
  const std::string offered = read(suite_of_a);
  checkout.git({"clean", "--quiet", "--force", "test"});
  checkout.commit({{"README.md", "Another commit."}});

  regenerate({"--budget", "60s"});
  EXPECT_EQ(read(suite_of_a), offered);
  EXPECT_EQ(report.at("generation").at("cpu_seconds"), 0);
  checkout.commit();
  regenerate({"--budget", "60s"});
  EXPECT_THAT(column("classes", "reason"), Contains("it has stopped gaining"));
  EXPECT_EQ(report.at("generation").at("cpu_seconds"), 0);
}

TEST_F(Nightly, AKilledRunHasWrittenNothingAndTheNextGoesOnWhereItWas) {
  for (int i = 0; i < 26; ++i)
    checkout.write({{"src/shop/C" + std::to_string(i) + ".java", sign_class("C" + std::to_string(i))}});
  checkout.commit();
  const std::vector<std::string> flags = {"--budget", "2800evals", "--jobs", "1"};
  {
    Command command{{joulegate_binary(), "regenerate"}, checkout.root()};
    command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
    command.environment = {{"PATH", command.environment["PATH"]}, {"TMPDIR", checkout.outside("")}};
    command.environment.insert(variables.begin(), variables.end());
    const Process process(command, {-1, -1, -1});
    while (list_files(checkout.outside("state"), "shard-1-of-1.json").empty() && !process.has_exited())
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  ASSERT_EQ(changed_files(), "");

  regenerate(flags);
  EXPECT_EQ(report.at("suites").size(), 28U);
  EXPECT_EQ(
      std::ranges::count_if(report.at("classes"), [](const auto& each) { return each.at("joules") > 0; }), 4);
  // The classes of the second batch get no more than they would have without the kill.
  std::vector<int> evaluations;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(checkout.outside("state"))) {
    if (file.path().parent_path().filename() == "classes-1")
      evaluations.push_back(nlohmann::json::parse(read_file(file)).at("result").at("evaluations"));
  }
  EXPECT_THAT(evaluations, AllOf(SizeIs(28), Each(Le(100))));
}

TEST_F(Nightly, ShardsJoinToTheWholeAndAMissingOneIsAnError) {
  std::vector<std::string> merge = {"merge"};
  for (const std::string index : {"1", "2", "3"}) {
    merge.push_back(checkout.outside(index));
    regenerate({"--budget", "6000evals", "--shard", index + "/3"});
    EXPECT_EQ(report.at("suites").size(), index == "3" ? 0U : 1U);
    fs::copy(report_folder(), merge.back());
  }
  checkout.git({"clean", "--quiet", "--force", "-d", "test"});

  EXPECT_EQ(run({merge.begin(), merge.end() - 1}), 3);
  EXPECT_THAT(output, HasSubstr("shard 3/3 is missing"));
  EXPECT_EQ(changed_files(), "");
  ASSERT_EQ(run(merge), 0) << output;
  EXPECT_EQ(changed_files(), std::string("?? ") + suite_of_a + "\n?? " + suite_of_b);
  EXPECT_EQ(report.at("coverage").at("head_with_generated").at("branches_covered"), 8);
  EXPECT_EQ(report.at("history").size(), 1U);
}

TEST_F(Nightly, ABudgetTooSmallForAnyClassSaysWhatIsNeeded) {
  regenerate({"--budget", "1s"});
  EXPECT_EQ(changed_files(), "");
  std::smatch needed;
  ASSERT_TRUE(std::regex_search(output, needed, std::regex(R"(need at least (\d+s))"))) << output;
  regenerate({"--budget", needed.str(1)});
  EXPECT_THAT(output, Not(HasSubstr("All at once need")));
}

}  // namespace
}  // namespace joulegate::testing

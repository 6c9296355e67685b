#include "commands/job_test.hpp"
#include "helpers/paths.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

class Check : public JobTest {
 protected:
  ProcessResult maven_test() const {
    return run_process({.arguments = {"mvn", "--batch-mode", "test"}, .directory = checkout.root()});
  }

  // All but the report.
  Files checkout_files() const {
    Files files = read_files(checkout.root());
    std::erase_if(files, [](const auto& file) { return file.first.starts_with(".joulegate/"); });
    return files;
  }
};

TEST_F(Check, TheExamplePullRequestFailsTheGateAndGetsSuitesThatPass) {
  start_branch(read_files(source_dir() / "examples/shop"));
  checkout.git({"apply", source_dir() / "examples/pull-request.patch"});
  const Files before = checkout_files();

  ASSERT_EQ(check(), 1) << output;

  EXPECT_EQ(checkout_files(), before);
  EXPECT_EQ(report.at("energy").at("change").at("outcome"), "over");
  const nlohmann::json& guilty = report.at("energy").at("methods").at(0);
  EXPECT_EQ(guilty.at("name"), "com.example.shop.Cart.indexOf");
  EXPECT_EQ(guilty.at("file"), "src/main/java/com/example/shop/Cart.java");
  for (const char* stage : {"building", "generating", "measuring"})
    EXPECT_GT(report.at("spent").at(stage).at("joules"), 0);
  EXPECT_THAT(column("classes", "name"), ElementsAre("com.example.shop.Cart", "com.example.shop.Shipping"));
  const nlohmann::json& coverage = report.at("coverage");
  EXPECT_GT(coverage.at("head_with_generated").at("branch"), coverage.at("head").at("branch"));
  apply_patch();
  const ProcessResult maven = maven_test();
  EXPECT_TRUE(maven.succeeded()) << maven.output;
  EXPECT_THAT(maven.output, HasSubstr("ShippingGeneratedTest"));
}

TEST_F(Check, CodeWithoutTestsThatTurnsQuadraticFailsUntilItIsAccepted) {
  const auto names = [](const std::string& seen) {
    return "package shop;\nimport java.util.*;\npublic class Names {\n  public static int distinct(String[] "
           "names) {\n"
           "    Collection<String> seen = new " +
           seen +
           "<>();\n"
           "    for (String name : names) if (!seen.contains(name)) seen.add(name);\n    return "
           "seen.size();\n  }\n}\n";
  };
  constexpr const char* source = "src/main/java/shop/Names.java";
  start_branch({{"pom.xml", Pom{.dependencies = test_dependency("junit:junit:4.13.2")}.text()},
                {source, names("HashSet")}});
  checkout.write({{source, names("LinkedList")}});
  ASSERT_EQ(check(), 1) << output;
  EXPECT_EQ(report.at("energy").at("change").at("scope").at("kind"), "call");
  EXPECT_EQ(report.at("energy").at("methods").at(0).at("name"), "shop.Names.distinct");
  EXPECT_EQ(report.at("energy").at("methods").at(0).at("line"), 6);

  // With its suite committed there is no search, and the calls come from that suite.
  apply_patch();
  const std::string comment = read_file(report_folder() / "report.md");
  const std::size_t start = comment.find("[[gate.accept]]");
  const std::string entry = comment.substr(start, comment.find("up_to", start) - start);
  checkout.write({{"joulegate.toml", entry + "up_to = '1000000%'\nreason = 'The lists are short'"}});
  ASSERT_EQ(check(), 0) << output;
  EXPECT_THAT(column("classes", "status"), ElementsAre("unchanged"));
  EXPECT_GT(report.at("energy").at("change").at("ratio"), 2);
}

TEST_F(Check, AHarmlessEditOfCodeWithoutTestsIsJudgedByCountingItsCalls) {
  // The formatter's classes are larger than one read from a pipe.
  const auto prices = [](const std::string& sign) {
    return "package shop;\npublic class Prices {\n  public static String of(int cents) {\n    return " +
           sign + " + new java.text.DecimalFormat(\"0\").format(cents).length();\n  }\n}\n";
  };
  constexpr const char* source = "src/main/java/shop/Prices.java";
  start_branch({{"pom.xml", Pom{.dependencies = test_dependency("junit:junit:4.13.2")}.text()},
                {source, prices("\"$\"")}});
  checkout.write({{source, prices("\"$\".trim()")}});
  ASSERT_EQ(check(), 0) << output;
  EXPECT_THAT(report.at("energy").value("change", nlohmann::json()).dump(),
              AllOf(HasSubstr("\"within\""), HasSubstr("\"call\"")))
      << output;
  EXPECT_FALSE(report.contains("warnings")) << output;
}

TEST_F(Check, ACommittedSuiteCatchesANewBehaviourAndThePatchRecordsIt) {
  const Pom junit4{.dependencies = test_dependency("junit:junit:4.13.2")};
  start_branch({{"pom.xml", junit4.text()}});
  checkout.write({{fee_source, "/* Licensed to all. */\n" + fee_class(990)}});
  ASSERT_EQ(check(), 0) << output;
  apply_patch();
  const std::string base = checkout.commit();

  checkout.write({{fee_source, fee_class(1290)}});
  ASSERT_EQ(run({"check", "--base", base}), 1) << output;
  EXPECT_THAT(column("behaviour_changes", "was"), Contains("990"));
  EXPECT_THAT(column("behaviour_changes", "now"), Contains("1290"));
  EXPECT_THAT(column("classes", "status"), ElementsAre("refreshed"));

  apply_patch();
  EXPECT_THAT(read_file(checkout.root() / fee_suite), StartsWith("/* Licensed to all. */\n"));
  EXPECT_EQ(run({"check", "--base", base}), 0) << output;
  EXPECT_EQ(read_file(report_folder() / "tests.patch"), "");

  fs::remove(checkout.root() / fee_source);
  EXPECT_EQ(run({"check", "--base", base}), 1) << output;
  apply_patch();
  EXPECT_FALSE(fs::exists(checkout.root() / fee_suite));
}

TEST_F(Check, RefreshWritesInTheProjectsStyleAndOnlyOnce) {
  start_branch({{"pom.xml", Pom{}.text()},
                {"HEADER.txt", "\xEF\xBB\xBFOurs.\n\nAll of it.\n"},
                {"joulegate.toml",
                 "[generation]\nheader_file = 'HEADER.txt'\n"
                 "format_command = 'find src -name *.java | xargs sed -i s/\\ \\ \\ \\ /\\\\t/g'\n"},
                {fee_source, fee_class(990)}});
  checkout.write({{fee_source, fee_class(1290)}});
  ASSERT_EQ(run({"refresh", "--base", "main"}), 0) << output;
  const std::string suite = read_file(checkout.root() / fee_suite);
  EXPECT_THAT(suite, AllOf(StartsWith("/*\n * Ours.\n *\n * All of it.\n */\n"),
                           HasSubstr("\t\tassertEquals(1290,")));
  EXPECT_EQ(read_file(checkout.root() / fee_source), fee_class(1290));
  EXPECT_EQ(report.at("differences").dump(),
            R"json([{"base":"990","class":"shop.Fee","head":"1290","input":"Fee.of(true)"}])json");

  ASSERT_EQ(run({"refresh", "--base", "main"}), 0) << output;
  EXPECT_THAT(column("classes", "status"), ElementsAre("unchanged"));
  EXPECT_EQ(read_file(checkout.root() / fee_suite), suite);

  checkout.write({{fee_source, fee_class(5)}});
  ASSERT_EQ(run({"refresh", "--base", "main"}), 0) << output;
  EXPECT_THAT(column("behaviour_changes", "call"), ElementsAre("Fee.of(true)"));
  EXPECT_THAT(read_file(checkout.root() / fee_suite), HasSubstr("\t\tassertEquals(5,"));
}

TEST_F(Check, RefreshGoesOnPastAFailingTestOfTheUserAndFollowsARename) {
  start_branch({{"pom.xml", Pom{}.text()}});
  checkout.write({{fee_source, fee_class(990)}});
  ASSERT_EQ(run({"refresh", "--base", "main"}), 0) << output;
  const std::string base = checkout.commit();
  const std::string suite = read_file(checkout.root() / fee_suite);

  const std::string own =
      "    @Test void expressReturnsContractPrice() { assertEquals(990, Fee.of(true)); }\n";
  checkout.write({{fee_source, fee_class(5)}, {fee_suite, suite.substr(0, suite.size() - 2) + own + "}\n"}});
  ASSERT_EQ(run({"refresh", "--base", base}), 0) << output;
  EXPECT_THAT(read_file(checkout.root() / fee_suite), AllOf(HasSubstr(own), HasSubstr("assertEquals(5,")));
  EXPECT_THAT(report.at("warnings").dump(), HasSubstr("expressReturnsContractPrice"));

  checkout.git({"checkout", "."});
  checkout.git({"mv", fee_source, "src/main/java/shop/Toll.java"});
  checkout.write({{"src/main/java/shop/Toll.java", replace_all(fee_class(990), "Fee", "Toll")},
                  {fee_suite, replace_all(replace_all(suite, "Fee", "Toll"), "TollGen", "FeeGen")}});
  ASSERT_EQ(run({"refresh", "--base", base}), 0) << output;
  EXPECT_FALSE(fs::exists(checkout.root() / fee_suite));
  EXPECT_THAT(read_file(checkout.root() / "src/test/java/shop/TollGeneratedTest.java"),
              HasSubstr("assertEquals(990,"));
}

TEST_F(Check, TheBasesLimitsHoldAndAUsersFileIsLeftAlone) {
  start_branch(
      {{"pom.xml", Pom{}.text()},
       {"joulegate.toml", "[gate]\nmax_energy = \"1mJ\"\n"},
       {fee_source, fee_class(990)},
       {fee_suite, "package shop; class FeeGeneratedTest { @org.junit.jupiter.api.Test void mine() {} }"}});
  checkout.write({{"joulegate.toml", "[gate]\nmax_energy = \"1MJ\"\n"}, {fee_source, fee_class(1290)}});
  EXPECT_EQ(check(), 1) << output;
  EXPECT_THAT(report.at("reasons").dump(), HasSubstr("max_energy"));
  EXPECT_THAT(report.at("notes").dump(), HasSubstr("The base's values apply"));
  EXPECT_THAT(column("classes", "status"), ElementsAre("skipped"));
  EXPECT_EQ(read_file(report_folder() / "tests.patch"), "");
}

TEST_F(Check, ACommentInTheCodeRunsNothing) {
  start_branch({{"pom.xml", Pom{}.text()}, {fee_source, fee_class(990)}});
  checkout.commit({{fee_source, "// In cents.\n" + fee_class(990)}});
  EXPECT_EQ(check(), 0) << output;
  EXPECT_THAT(report.at("changes"), IsEmpty());
  EXPECT_FALSE(report.contains("tests"));
}

TEST_F(Check, DocumentationNeedsNeitherMavenNorAJdk) {
  start_branch({{"pom.xml", Pom{}.text()}, {fee_source, fee_class(990)}});
  checkout.commit({{"README.md", "Fees."}, {"docs/chart.png", "PNG"}});
  variables["JAVA_HOME"] = checkout.outside("empty");
  leave_only_git_on_the_path();
  EXPECT_EQ(check(), 0) << output;
  EXPECT_THAT(output, HasSubstr("Only documentation changed"));
}

TEST_F(Check, ChangesListsMethodsAndSplitsTheBudget) {
  start_branch({{"pom.xml", Pom{}.text()}, {fee_source, fee_class(990)}});
  checkout.write({{fee_source, fee_class(1290)},
                  {"joulegate.toml", "[generation]\nexclude = [\"**.dto.*\"]\n"},
                  {"src/main/java/shop/dto/Row.java", "package shop.dto; public class Row {}"},
                  {"src/main/java/shop/Size.java", R"(package shop; public class Size {
    public static int of(int n) { return n < 1 ? 0 : n < 9 ? 1 : n < 99 ? 2 : n < 999 ? 3 : 4; } })"}});
  ASSERT_EQ(run({"changes", "--budget", "100J"}), 0) << output;
  ASSERT_THAT(column("changes", "name"), ElementsAre("shop.Fee", "shop.Size", "shop.dto.Row"));
  const nlohmann::json& changes = report.at("changes");
  EXPECT_THAT(output, HasSubstr("of(boolean)"));
  EXPECT_LT(changes[0].at("budget"), changes[1].at("budget"));
  EXPECT_LE(changes[0].at("budget").get<double>() + changes[1].at("budget").get<double>(), 100.001);
  EXPECT_FALSE(changes[2].contains("budget"));
}

}  // namespace
}  // namespace joulegate::testing

#include "commands/job_test.hpp"
#include "helpers/javac.hpp"
#include "report/folder.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

class BadInput : public JobTest {
 protected:
  void change_the_fee(const Pom& pom = {}) {
    start_branch({{"pom.xml", pom.text()}, {fee_source, fee_class(990)}});
    checkout.write({{fee_source, fee_class(1290)}});
  }

  // One message, in the log and in the report, and nothing else written.
  void expect_error(const Matcher<std::string>& message) const {
    EXPECT_THAT(output, AllOf(message, Not(HasSubstr("\tat ")), Not(HasSubstr("internal error"))));
    EXPECT_EQ(output.find("joulegate: "), output.rfind("joulegate: ")) << output;
    EXPECT_EQ(report.at("verdict"), "error");
    EXPECT_THAT(report.at("reasons").get<std::vector<std::string>>(), ElementsAre(message));
    EXPECT_THAT(read_files(report_folder()), Each(Key(AnyOfArray(report::report_files))));
    EXPECT_THAT(read_files(report_folder()), Not(Contains(Pair("tests.patch", Ne("")))));
  }

  int generate(const fs::path& class_path, const std::string& classes) {
    return run({"generate", "--class-path", class_path, "--class", classes, "--out", out});
  }

  fs::path out = checkout.outside("out");
};

TEST_F(BadInput, NoRepository) {
  fs::remove_all(checkout.root() / ".git");
  EXPECT_EQ(check(), 3);
  expect_error(HasSubstr("git repository"));
}

TEST_F(BadInput, NoMavenProject) {
  start_branch({{"main.c", ""}});
  EXPECT_EQ(check(), 3);
  expect_error(AllOf(HasSubstr("no pom.xml"), HasSubstr("-C")));
}

TEST_F(BadInput, UnknownBase) {
  change_the_fee();
  EXPECT_EQ(run({"check", "--base", "mian"}), 3);
  expect_error(AllOf(HasSubstr("mian"), HasSubstr("fetch")));
}

TEST_F(BadInput, HeadDoesNotCompile) {
  change_the_fee();
  checkout.write({{fee_source, "package shop;\nclass Fee { int cents = \"free\"; }"}});
  EXPECT_EQ(check(), 3);
  expect_error(AllOf(HasSubstr("head does not build"), HasSubstr("shop/Fee.java:2: incompatible types")));
}

TEST_F(BadInput, NoJdk) {
  change_the_fee();
  variables["JAVA_HOME"] = "";
  leave_only_git_on_the_path();
  EXPECT_EQ(check(), 3);
  expect_error(AllOf(HasSubstr("JDK"), HasSubstr("JAVA_HOME")));
}

TEST_F(BadInput, NoGit) {
  change_the_fee();
  variables["PATH"] = checkout.outside("empty");
  EXPECT_EQ(check(), 3);
  expect_error(HasSubstr("cannot start git"));
}

TEST_F(BadInput, NoRaplCounter) {
  change_the_fee();
  EXPECT_EQ(run({"check", "--meter", "rapl", "--powercap-root", checkout.outside("empty")}), 3);
  expect_error(HasSubstr("RAPL"));
}

TEST_F(BadInput, WrongConfigValue) {
  change_the_fee();
  checkout.write({{"joulegate.toml", "[gate]\nmax_energy = \"5 volts\"\n"}});
  EXPECT_EQ(check(), 2);
  expect_error(AllOf(HasSubstr("joulegate.toml:2: wrong max_energy"), HasSubstr("500J")));
}

TEST_F(BadInput, InformationalTurnsAnErrorIntoExitZero) {
  change_the_fee();
  variables["JOULEGATE_INFORMATIONAL"] = "true";
  EXPECT_EQ(run({"check", "--base", "mian"}), 0);
  expect_error(HasSubstr("mian"));
}

TEST_F(BadInput, BrokenClassFileInTheBuild) {
  change_the_fee();
  checkout.write({{"src/main/resources/shop/Cut.class", "\xca\xfe\xba\xbe"}});
  EXPECT_EQ(check(), 3);
  expect_error(AllOf(HasSubstr("shop/Cut.class"), HasSubstr("broken class file")));
}

TEST_F(BadInput, BrokenClassFileToGenerateFor) {
  checkout.write({{"classes/Cut.class", "\xca\xfe\xba\xbe"}});
  EXPECT_EQ(generate("classes", "Cut"), 3);
  expect_error(AllOf(HasSubstr("Cut"), HasSubstr("ends too early")));
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(BadInput, BrokenJar) {
  checkout.write({{"cut.jar", "PK\3\4 and no more"}});
  EXPECT_EQ(generate("cut.jar", "shop.Fee"), 3);
  expect_error(HasSubstr("cut.jar"));
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(BadInput, AClassThatCannotBeLoadedDoesNotStopTheOthers) {
  const fs::path classes = checkout.outside("classes");
  compile_java({{"shop/Fee.java", fee_class(990)},
                {"Orphan.java", "public class Orphan extends Lost {} class Lost {}"}},
               classes);
  fs::remove(classes / "Lost.class");
  EXPECT_EQ(generate(classes, "Orphan,shop.Fee"), 0) << output;
  EXPECT_THAT(column("classes", "status"), ElementsAre("failed", "generated"));
  EXPECT_THAT(column("classes", "reason").at(0), HasSubstr("Lost"));
  EXPECT_THAT(read_files(out), ElementsAre(Key("shop/FeeGeneratedTest.java")));
}

TEST_F(BadInput, ABaseThatDoesNotBuildGivesAReportWithoutDeltas) {
  start_branch({{"pom.xml", Pom{}.text()}, {fee_source, "package shop; class Fee {"}});
  checkout.write({{fee_source, fee_class(990)}});
  EXPECT_EQ(check(), 0) << output;
  EXPECT_THAT(report.at("warnings").dump(),
              AllOf(HasSubstr("The base does not build"), HasSubstr("Fee.java:1")));
  EXPECT_THAT(column("classes", "status"), ElementsAre("generated"));
  EXPECT_TRUE(report.at("coverage").contains("head"));
  EXPECT_FALSE(report.at("coverage").contains("base"));
  EXPECT_FALSE(report.at("energy").contains("change"));
  EXPECT_EQ(report.at("energy").at("judged"), false);
  EXPECT_THAT(read_file(report_folder() / "report.md"),
              StartsWith("⚪ **joulegate: not judged.** Energy was not compared: the base cannot be built."));
}

TEST_F(BadInput, ANewModuleGivesAReportWithoutDeltas) {
  const auto top = [](const std::string& modules) {
    return Pom{.more = "<packaging>pom</packaging><modules>" + modules + "</modules>"}.text();
  };
  start_branch({{"pom.xml", top("")}});
  checkout.write({{"pom.xml", top("<module>fees</module>")},
                  {"fees/pom.xml", Pom{.artifact = "fees"}.text()},
                  {std::string("fees/") + fee_source, fee_class(990)}});
  EXPECT_EQ(check(), 0) << output;
  EXPECT_THAT(read_file(report_folder() / "report.md"), HasSubstr("test:fees"));
  EXPECT_FALSE(report.at("coverage").contains("base"));
  apply_patch();
  EXPECT_TRUE(fs::exists(checkout.root() / "fees" / fee_suite));
}

TEST_F(BadInput, AProjectWithoutJunitIsToldWhatToAdd) {
  change_the_fee({.dependencies = ""});
  EXPECT_EQ(check(), 0) << output;
  EXPECT_THAT(report.at("warnings").dump(), HasSubstr("org.junit.jupiter:junit-jupiter"));
  EXPECT_THAT(column("classes", "status"), ElementsAre("skipped"));
}

}  // namespace
}  // namespace joulegate::testing

// `check` on kinds of project other than one Maven module with JUnit.
#include "commands/plain_project.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

using Projects = JobTest;

TEST_F(Projects, PlainFoldersWithIgnoredLibrariesAndOutput) {
  checkout.write(plain_project(checkout));
  start_branch({{"src/shop/A.java", sign_class("A")},
                {"out/main/Mine.class", "mine"},
                {"test/shop/ATest.java",
                 "package shop;\npublic class ATest { @org.junit.Test public void big() { A.of(99); } }"}});
  checkout.write({{"src/shop/A.java", replace_all(sign_class("A"), "9", "19")}});
  ASSERT_EQ(check(), 0) << output;
  EXPECT_EQ(report.at("tests").at("base").at("passed"), 1);
  EXPECT_THAT(read_file(report_folder() / "tests.patch"), HasSubstr("b/test/shop/AGeneratedTest.java"));
  EXPECT_THAT(read_files(checkout.root() / "out"), ElementsAre(Key("main/Mine.class")));
}

TEST_F(Projects, AFolderThatIsLeftOutIsInNeitherCopy) {
  Files files = plain_project(checkout);
  files[".gitignore"] += "big/\nsmall/\n";
  files["build.sh"] += "test ! -e big\ntest -f small/data\n";
  files["joulegate.toml"] += "leave_out = ['big/']\n";
  files["src/shop/Sign.java"] = sign_class("Sign");
  start_branch(files);
  checkout.write(
      {{"big/data", "1"}, {"small/data", "2"}, {"src/shop/Sign.java", sign_class("Sign", "int more;")}});
  ASSERT_EQ(run({"changes", "--base", "main"}), 0) << output;
  EXPECT_FALSE(report.contains("warnings")) << output;
}

TEST_F(Projects, PlainSettingsThatCannotWorkAreExplained) {
  start_branch({{"src/A.java", "class A {}"}});
  const std::vector<std::tuple<std::string, int, std::string>> cases = {
      {"build_command = 'true'", 3, "wrote no class to build/classes"},
      {"build_command = 'echo no compiler; false'", 3, "no compiler"},
      {"build_command = 'true'\nclasses = '.'", 2, "separate folders"},
      {"build_command = 'true'\nclasses = '../out'", 2, "outside the project"}};
  for (const auto& [settings, exit_code, cause] : cases) {
    checkout.write({{"joulegate.toml", "[project]\n" + settings + "\n"}});
    EXPECT_EQ(check(), exit_code) << settings;
    EXPECT_THAT(output, HasSubstr(cause));
  }
}

TEST_F(Projects, ABuildSeesTheTagsButNoCredentials) {
  checkout.write(plain_project(checkout));
  checkout.commit(
      {{"src/shop/A.java", sign_class("A")},
       {"build.sh",
        "git describe --tags | grep -q ^v1 && ! git config remote.origin.url && git tag built &&\n"
        "javac -d out/main src/shop/A.java"}});
  checkout.git({"tag", "v1"});
  checkout.git({"remote", "add", "origin", "https://user:secret@example.invalid/shop.git"});
  start_branch({{"NOTES", "more"}});
  checkout.write({{"src/shop/A.java", sign_class("A", "  int more;\n")}});
  ASSERT_EQ(run({"changes", "--base", "main"}), 0) << output;
  EXPECT_THAT(output, Not(HasSubstr("does not build")));
  EXPECT_EQ(checkout.git({"tag"}), "v1");
}

TEST_F(Projects, TestNgTestsRunAndAreCompared) {
  start_branch({{"pom.xml", Pom{.dependencies = test_dependency("org.testng:testng:7.5.1"),
                                .surefire = "<excludedGroups>slow</excludedGroups>"}
                                .text()},
                {fee_source, fee_class(990)},
                {"src/test/java/shop/FeeTest.java", R"(package shop;
    import org.testng.annotations.*;
    public class FeeTest {
      boolean isOpen;
      @DataProvider Object[][] speeds() { return new Object[][] {{true}, {false}}; }
      @Test public void opens() { isOpen = true; }
      @Test(dataProvider = "speeds", dependsOnMethods = "opens")
      public void charges(boolean express) { org.testng.Assert.assertTrue(isOpen && Fee.of(express) >= 0); }
      @Test public void isExact() { org.testng.Assert.assertEquals(Fee.of(true), 990); }
      @Test(groups = "slow") public void isLeftOut() { throw new Error(); }
    })"}});
  checkout.write({{fee_source, fee_class(1290)}});
  ASSERT_EQ(check(), 0) << output;
  EXPECT_EQ(report.at("tests").at("base").at("passed"), 3);
  EXPECT_EQ(report.at("tests").at("head").at("failed"), 1);
  EXPECT_EQ(report.at("coverage").at("head").at("branch"), 1);
  EXPECT_EQ(report.at("energy").at("change").at("tests"), 1);
  EXPECT_THAT(output, HasSubstr("testng-engine"));
}

TEST_F(Projects, TheBasesTestsAreComparedAcrossAMoveToJUnit5) {
  const auto test = [](const std::string& annotation) {
    return "package shop;\npublic class FeeTest { @" + annotation + " public void runs() { Fee.of(true); } }";
  };
  start_branch({{"pom.xml", Pom{.dependencies = test_dependency("junit:junit:4.13.2")}.text()},
                {fee_source, fee_class(990)},
                {"src/test/java/shop/FeeTest.java", test("org.junit.Test")}});
  checkout.write(
      {{"pom.xml", Pom{}.text()}, {"src/test/java/shop/FeeTest.java", test("org.junit.jupiter.api.Test")}});
  ASSERT_EQ(check(), 0) << output;
  EXPECT_TRUE(report.at("energy").contains("change")) << output;
}

}  // namespace
}  // namespace joulegate::testing

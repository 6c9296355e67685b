#include "commands/plain_project.hpp"
#include "helpers/javac.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

class UsersFiles : public JobTest {
 protected:
  UsersFiles() { start_branch({{"pom.xml", Pom{}.text()}}); }

  void expect_refusal(const std::vector<std::string>& arguments, const std::string& name) const {
    const ProcessResult result = run_joulegate(arguments, checkout.root(), variables);
    EXPECT_EQ(result.exit_code, 2) << result.output;
    EXPECT_THAT(result.output, AllOf(StartsWith("joulegate: "), HasSubstr(name), HasSubstr("another --")));
  }

  const fs::path folder = checkout.outside("theirs");
};

TEST_F(UsersFiles, InTheReportFolderAreNeverReplaced) {
  for (const auto& [name, text] :
       Files{{"report.md", "# Report on joulegate\n"},
             {"report.json", R"({"verdict": "pass"})"},
             {"report.html", "<title>joulegate</title>"},
             {"junit.xml", "<testsuites/>"},
             {"cobertura.xml", "<coverage/>"},
             {"metrics.txt", "ours 1\n# EOF\n"},
             {"tests.patch", "diff --git a/AGeneratedTest.java b/AGeneratedTest.java\n"},
             {"shard.json", "{}"}}) {
    write_file(folder / name, text);
    expect_refusal({name == "shard.json" ? "regenerate" : "check", "--report-dir", folder}, name);
    EXPECT_THAT(read_files(folder), ElementsAre(Pair(name, text)));
    fs::remove(folder / name);
  }
  write_file(folder / "runs.csv", "who,km\n");
  expect_refusal({"compare", "--report-dir", folder}, "runs.csv");
  EXPECT_EQ(read_file(folder / "runs.csv"), "who,km\n");
}

TEST_F(UsersFiles, OfOtherNamesShareAFolderWithTheReport) {
  checkout.commit({{".gitignore", "mine\n"}, {"README.md", "Mine."}});
  for (int round = 0; round < 2; ++round) {
    const ProcessResult result =
        run_joulegate({"check", "--base", "HEAD", "--report-dir", "."}, checkout.root(), variables);
    EXPECT_EQ(result.exit_code, 0) << result.output;
  }
  EXPECT_EQ(checkout.git({"diff", "HEAD"}), "");
}

TEST_F(UsersFiles, ARefusalLeavesNoEarlierVerdict) {
  ASSERT_EQ(check(), 0) << output;
  write_file(report_folder() / "junit.xml", "mine");
  EXPECT_EQ(check(), 2);
  EXPECT_EQ(report.at("verdict"), "error");
  EXPECT_EQ(read_file(report_folder() / "junit.xml"), "mine");
}

TEST_F(UsersFiles, OneThatAppearsDuringTheJobStays) {
  expect_refusal(
      {"measure", "--report-dir", folder, "--", "sh", "-c", "echo mine >\"$0\"", folder / "report.md"},
      "report.md");
  EXPECT_EQ(read_file(folder / "report.md"), "mine\n");
}

TEST_F(UsersFiles, LinksStay) {
  fs::create_directories(folder / "shop");
  fs::create_directories(checkout.root() / ".joulegate");
  const std::vector<fs::path> links = {folder / "report.md", folder / "shop/AGeneratedTest.java",
                                       checkout.root() / ".joulegate/.gitignore"};
  for (const fs::path& link : links) fs::create_symlink("nowhere", link);
  expect_refusal({"check", "--report-dir", folder}, "report.md");
  expect_refusal({"generate", "--class-path", folder, "--class", "shop.A", "--out", folder},
                 "AGeneratedTest.java");
  for (const fs::path& link : links) EXPECT_TRUE(fs::is_symlink(link) && !fs::exists(link)) << link;
}

TEST_F(UsersFiles, ATestWithASuitesNameStays) {
  compile_java({{"shop/A.java", sign_class("A")}}, checkout.outside("classes"));
  write_file(folder / "shop/AGeneratedTest.java", "class AGeneratedTest {}");
  EXPECT_EQ(
      run({"generate", "--class-path", checkout.outside("classes"), "--class", "shop.A", "--out", folder}), 0)
      << output;
  EXPECT_THAT(column("classes", "status"), ElementsAre("skipped"));
  EXPECT_EQ(read_file(folder / "shop/AGeneratedTest.java"), "class AGeneratedTest {}");
}

}  // namespace
}  // namespace joulegate::testing

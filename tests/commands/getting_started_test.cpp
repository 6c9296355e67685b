#include "commands/job_test.hpp"
#include "helpers/paths.hpp"
#include "jvm/jdk.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

class GettingStarted : public JobTest {
 protected:
  // For the commands that write no report.
  std::string succeed(const std::vector<std::string>& arguments) const {
    const ProcessResult result = run_joulegate(arguments, checkout.root(), variables);
    EXPECT_EQ(result.exit_code, 0) << result.output;
    return result.output;
  }
  std::string text_of(const std::string& path) const { return read_file(checkout.root() / path); }
};

TEST_F(GettingStarted, InitStartsWithAGateThatOnlyInforms) {
  start_branch({{"pom.xml", Pom{}.text()}});
  succeed({"init", "--source", "acme/joulegate"});
  EXPECT_THAT(text_of(".github/workflows/joulegate.yml"),
              AllOf(HasSubstr("uses: acme/joulegate@v"),
                    HasSubstr("java-version: " + std::to_string(jvm::find_jdk().version) + "\n")));
  EXPECT_THAT(succeed({"doctor"}), HasSubstr("joulegate.toml"));
  EXPECT_EQ(run({"check", "--base", "mian"}), 0);
  EXPECT_EQ(report.at("verdict"), "error");
}

TEST_F(GettingStarted, InitKeepsWhatIsThereAndSaysWhatToAdd) {
  start_branch(
      {{"shop/pom.xml", Pom{}.text()}, {"shop/joulegate.toml", "# mine"}, {".gitlab-ci.yml", "# mine"}});
  EXPECT_THAT(succeed({"init", "-C", "shop"}),
              AllOf(HasSubstr("local: .gitlab/joulegate.yml"), HasSubstr("$CI_OPEN_MERGE_REQUESTS"),
                    HasSubstr("directory: \"shop\"")));
  EXPECT_EQ(checkout.git({"status", "--porcelain"}), "?? .gitlab/");
}

TEST_F(GettingStarted, TheTemplatesNameThisVersion) {
  const std::string version = "v" + std::string(trim(succeed({"--version"})).substr(std::size("joulegate")));
  for (const fs::path& file : list_files(source_dir() / "ci-templates"))
    EXPECT_THAT(read_file(file), HasSubstr(version + "\n")) << file;
}

TEST_F(GettingStarted, APullRequestReusesTheBuildThatWarmLeft) {
  start_branch({{"shop/pom.xml", Pom{}.text()}, {std::string("shop/") + fee_source, fee_class(990)}});
  EXPECT_THAT(succeed({"warm", "-C", "shop"}), HasSubstr("building the base"));
  checkout.commit({{std::string("shop/") + fee_source, fee_class(1290)}});
  EXPECT_THAT(succeed({"changes", "-C", "shop"}),
              AllOf(HasSubstr("shop.Fee"), Not(HasSubstr("building the base"))));
}

}  // namespace
}  // namespace joulegate::testing

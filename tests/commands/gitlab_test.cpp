#include "commands/job_test.hpp"
#include "git/patch.hpp"
#include "helpers/mock_forge.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

// The two jobs of a merge request's pipeline. The server's side of the repository is a folder.
class InGitlab : public JobTest {
 protected:
  InGitlab() {
    start_branch({{"pom.xml", Pom{}.text()}});
    forge.head = checkout.commit({{"README.md", "Fees.\n"}});
    checkout.git({"clone", "--quiet", "--bare", ".", server});
    variables.insert({{"GITLAB_CI", "true"},
                      {"CI_API_V4_URL", forge.api_url()},
                      {"CI_PROJECT_ID", "12"},
                      {"CI_JOB_ID", "56"},
                      {"CI_SERVER_URL", "http://" + forge.address()},
                      {"CI_PROJECT_URL", "file://" + checkout.outside("shop").string()},
                      {"CI_COMMIT_SHA", forge.head},
                      {"CI_MERGE_REQUEST_IID", "7"},
                      {"CI_MERGE_REQUEST_SOURCE_PROJECT_ID", "12"},
                      {"CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", "change"},
                      {"JOULEGATE_ARTIFACT", ".joulegate/report"},
                      {"no_proxy", "127.0.0.1"}});
    EXPECT_EQ(run({"check", "--base", "main", "--no-comment"}), 0) << output;
    variables["JOULEGATE_TOKEN"] = MockForge::token;
    report["generation"] = {{"joules", 1}, {"cpu_seconds", 1}};
    report["patch"] = {{"files", 1}};
  }

  void comment(const std::string& patch) {
    write_file(report_folder() / "report.json", report.dump());
    write_file(report_folder() / "tests.patch", patch);
    const ProcessResult result = run_joulegate({"comment", report_folder()}, checkout.outside(""), variables);
    output = result.output;
    EXPECT_EQ(result.exit_code, 0) << output;
  }
  std::string pushed_files() const {
    return checkout.git({"--git-dir", server, "diff", "--name-only", forge.head, "change"});
  }

  MockForge forge{MockForge::Dialect::GitLab};
  const fs::path server = checkout.outside("shop.git");
  const std::string new_suite = git::make_patch({{fee_suite, std::nullopt, "class FeeGeneratedTest {}\n"}});
};

TEST_F(InGitlab, TheSecondJobPostsWithACommandForItsOwnArtifact) {
  EXPECT_THAT(output, Not(HasSubstr("token")));
  comment(new_suite);
  EXPECT_THAT(forge.bodies(),
              ElementsAre(AllOf(HasSubstr("Bearer $GITLAB_TOKEN"),
                                HasSubstr("/jobs/56/artifacts/.joulegate/report/tests.patch | git apply"))));
  EXPECT_EQ(pushed_files(), "");
}

TEST_F(InGitlab, TheSecondJobCommitsTheTests) {
  variables["JOULEGATE_COMMIT_TESTS"] = "new";
  comment(new_suite);
  EXPECT_EQ(pushed_files(), fee_suite);
  EXPECT_THAT(forge.bodies(), ElementsAre(HasSubstr("pushed to this branch")));
}

TEST_F(InGitlab, TheSecondJobCommitsNothingButSuites) {
  variables["JOULEGATE_COMMIT_TESTS"] = "all";
  const std::string header = "diff --git a/README.md b/AGeneratedTest.java\n";
  for (const std::string& patch : std::vector<std::string>{
           new_suite + git::make_patch({{"README.md", "Fees.\n", "Other.\n"}}),
           header + "rename from README.md\nrename to AGeneratedTest.java\n",
           header + "--- a/README.md\n+++ b/AGeneratedTest.java\n@@ -1 +1 @@\n-Fees.\n+Other.\n",
           replace_all(new_suite, "100644", "120000"), ""}) {
    comment(patch);
    EXPECT_THAT(output, HasSubstr("no patch of generated suites")) << patch;
    EXPECT_EQ(pushed_files(), "");
  }
}

TEST_F(InGitlab, ASingleJobWithTheTokenStillPostsAndIsToldWhatThatRisks) {
  EXPECT_EQ(check(), 0);
  EXPECT_THAT(output, HasSubstr("Post from a second job"));
  EXPECT_THAT(forge.bodies(), SizeIs(1));
}

}  // namespace
}  // namespace joulegate::testing

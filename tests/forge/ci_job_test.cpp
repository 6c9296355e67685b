#include "forge/ci_job.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace joulegate::forge {
namespace {

using namespace ::testing;

CiJob on_github(const std::string& event, const std::string& payload, Environment more = {}) {
  const TempDir folder;
  write_file(folder.path() / "event.json", payload);
  more.insert({{"GITHUB_EVENT_NAME", event},
               {"GITHUB_EVENT_PATH", folder.path() / "event.json"},
               {"GITHUB_REPOSITORY", "acme/shop"},
               {"GITHUB_SERVER_URL", "https://forge.example"},
               {"GITHUB_API_URL", "https://forge.example/api/v3"},
               {"GITHUB_RUN_ID", "55"},
               {"GITHUB_TOKEN", "of-the-job"}});
  return detect_job(more).value();
}

CiJob on_gitlab(Environment more) {
  more.insert({{"GITLAB_CI", "true"},
               {"CI_SERVER_URL", "https://forge.example"},
               {"CI_API_V4_URL", "https://forge.example/api/v4"},
               {"CI_PROJECT_ID", "99"},
               {"CI_JOB_ID", "55"},
               {"CI_JOB_TOKEN", "of-the-job"},
               {"CI_COMMIT_SHA", "ef56"},
               {"CI_MERGE_REQUEST_ID", "4711"},
               {"CI_MERGE_REQUEST_IID", "7"},
               {"CI_MERGE_REQUEST_PROJECT_ID", "12"},
               {"CI_MERGE_REQUEST_SOURCE_PROJECT_ID", "99"},
               {"CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", "topic"},
               {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "main"},
               {"CI_MERGE_REQUEST_DIFF_BASE_SHA", "ab12"}});
  return detect_job(more).value();
}

constexpr const char* pull_request = R"({"pull_request": {"number": 7, "base": {"sha": "ab12"},
  "head": {"sha": "cd34", "ref": "topic", "repo": {"full_name": "acme/shop"}}}})";

TEST(CiJob, ThereIsNoneOnADevelopersMachine) { EXPECT_FALSE(detect_job({{"GITHUB_TOKEN", "theirs"}})); }

TEST(GitHubJob, ComparesATestMergeWithItsFirstParent) {
  const CiJob job = on_github("pull_request", pull_request,
                              {{"GITHUB_BASE_REF", "main"},
                               {"GITHUB_REF", "refs/pull/7/merge"},
                               {"GITHUB_SHA", "ef56"},
                               {"JOULEGATE_TOKEN", "our-own\n"}});
  EXPECT_THAT(job.forge,
              FieldsAre(Service::GitHub, "https://forge.example/api/v3", "acme/shop", "our-own", ""));
  EXPECT_EQ(job.number, 7);
  EXPECT_EQ(job.head, "cd34");
  EXPECT_EQ(job.branch, "topic");
  EXPECT_THAT(job.bases, ElementsAre("ef56^1", "refs/remotes/origin/main", "ab12", "refs/heads/main"));
}

TEST(GitHubJob, GiteaAndForgejoHaveNoTestMerge) {
  for (const char* sign : {"GITEA_ACTIONS", "FORGEJO_ACTIONS"}) {
    const CiJob job = on_github("pull_request", pull_request,
                                {{sign, "true"},
                                 {"GITHUB_BASE_REF", "main"},
                                 {"GITHUB_REF", "refs/pull/7/head"},
                                 {"GITHUB_SHA", "cd34"}});
    EXPECT_EQ(job.forge.service, Service::Gitea);
    EXPECT_EQ(job.bases.at(0), "refs/remotes/origin/main");
  }
}

TEST(GitHubJob, OtherEventsHaveABaseButNoPullRequest) {
  const CiJob queued = on_github("merge_group", R"({"merge_group": {"base_sha": "ab12"}})");
  EXPECT_THAT(queued.bases, ElementsAre("ab12"));
  EXPECT_EQ(queued.number, 0);
  EXPECT_THAT(on_github("push", R"({"before": "ab12"})").bases, ElementsAre("ab12"));
  EXPECT_THAT(on_github("push", R"({"before": "0000", "repository": {"default_branch": "trunk"}})").bases,
              ElementsAre("refs/remotes/origin/trunk"));
}

TEST(GitHubJob, ABrokenPayloadLeavesTheRef) {
  for (const char* payload :
       {"", "{", "[1]", "7", R"({"pull_request": [3]})", R"({"pull_request": {"number": "x"}})",
        R"({"pull_request": {"head": {"ref": "topic", "repo": null}}})"}) {
    const CiJob job = on_github("pull_request", payload, {{"GITHUB_REF", "refs/pull/9/merge"}});
    EXPECT_EQ(job.number, 9) << payload;
    EXPECT_EQ(job.branch, "") << payload;
  }
}

TEST(GitLabJob, AForksMergeRequestLivesInTheTargetProject) {
  const CiJob job =
      on_gitlab({{"CI_MERGE_REQUEST_EVENT_TYPE", "detached"}, {"CI_SERVER_TLS_CA_FILE", "ca.pem"}});
  EXPECT_THAT(job.forge, FieldsAre(Service::GitLab, "https://forge.example/api/v4", "12", "", "ca.pem"));
  EXPECT_EQ(job.number, 7);
  EXPECT_EQ(job.head, "ef56");
  EXPECT_EQ(job.branch, "");
  EXPECT_THAT(job.bases, ElementsAre("ab12", "refs/remotes/origin/main"));
}

TEST(GitLabJob, ComparesAMergedResultWithItsFirstParent) {
  for (const char* type : {"merged_result", "merge_train"}) {
    const CiJob job = on_gitlab({{"CI_MERGE_REQUEST_EVENT_TYPE", type},
                                 {"CI_MERGE_REQUEST_SOURCE_BRANCH_SHA", "cd34"},
                                 {"CI_MERGE_REQUEST_SOURCE_PROJECT_ID", "12"}});
    EXPECT_EQ(job.bases.at(0), "ef56^1");
    EXPECT_EQ(job.head, "cd34");
    EXPECT_EQ(job.branch, "topic");
  }
}

TEST(ApplyCommand, NeedsNoJoulegateAndQuotesItsParts) {
  EXPECT_EQ(apply_command(on_github("pull_request", pull_request), "my report", "tests.patch"),
            R"(d=$(mktemp -d) && gh run download 55 -R forge.example/acme/shop -n 'my report' -D "$d" && )"
            R"(git apply "$d/tests.patch")");
  EXPECT_THAT(
      apply_command(on_gitlab({}), "my report", "tests.patch"),
      HasSubstr("https://forge.example/api/v4/projects/99/jobs/55/artifacts/my%20report/tests.patch"));
  EXPECT_EQ(apply_command(on_gitlab({}), "", "tests.patch"), "");
}

}  // namespace
}  // namespace joulegate::forge

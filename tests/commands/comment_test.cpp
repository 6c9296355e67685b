#include "commands/job_test.hpp"
#include "helpers/mock_forge.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

// A job for a pull request into "release" that changes only documentation.
class InGithubActions : public JobTest {
 protected:
  InGithubActions() {
    start_branch({{"pom.xml", Pom{}.text()}});
    base = checkout.commit({{fee_source, fee_class(990)}});
    checkout.git({"update-ref", "refs/remotes/origin/release", base});
    forge.head = checkout.commit({{"README.md", "Fees."}});
    variables.insert({{"GITHUB_ACTIONS", "true"},
                      {"GITHUB_API_URL", forge.api_url()},
                      {"GITHUB_SERVER_URL", "http://" + forge.address()},
                      {"GITHUB_REPOSITORY", "acme/shop"},
                      {"GITHUB_BASE_REF", "release"},
                      {"GITHUB_EVENT_PATH", checkout.outside("event.json")},
                      {"GITHUB_TOKEN", MockForge::token},
                      {"no_proxy", "127.0.0.1"}});
    set_event("pull_request", {{"pull_request", {{"number", 7}, {"head", {{"sha", forge.head}}}}}});
  }

  void set_event(const std::string& name, const Json& payload) {
    variables["GITHUB_EVENT_NAME"] = name;
    write_file(checkout.outside("event.json"), payload.dump());
  }
  void break_the_build() const { checkout.write({{"mvnw", "exit 1\n"}}); }

  MockForge forge{MockForge::Dialect::GitHub};
  std::string base;
};

TEST_F(InGithubActions, CheckFindsItsBaseAndPostsTheReport) {
  EXPECT_EQ(run({"check", "--no-comment"}), 0) << output;
  EXPECT_EQ(forge.requests, 0);
  variables["GITHUB_STEP_SUMMARY"] = checkout.outside("summary");
  variables["GITHUB_OUTPUT"] = checkout.outside("outputs");
  EXPECT_EQ(run({"check"}), 0) << output;
  EXPECT_EQ(report.at("commits").at("base"), base);
  EXPECT_THAT(forge.bodies(), ElementsAre(StartsWith(read_file(report_folder() / "report.md"))));
  EXPECT_EQ(read_file(checkout.outside("summary")), read_file(report_folder() / "report.md"));
  EXPECT_THAT(read_file(checkout.outside("outputs")), StartsWith("verdict=pass\n"));
}

TEST_F(InGithubActions, OnFailureItIsSilentUntilSomethingIsWrongAndThenSaysThatItIsMended) {
  variables["JOULEGATE_COMMENT"] = "on-failure";
  EXPECT_EQ(run({"check"}), 0);
  EXPECT_THAT(forge.bodies(), IsEmpty());
  break_the_build();
  EXPECT_EQ(run({"check"}), 3);
  EXPECT_THAT(forge.bodies(), ElementsAre(HasSubstr("could not finish")));
  fs::remove(checkout.root() / "mvnw");
  EXPECT_EQ(run({"check"}), 0);
  EXPECT_THAT(forge.bodies(), ElementsAre(HasSubstr("passed")));
}

TEST_F(InGithubActions, AForgeInTroubleChangesNoVerdict) {
  variables["JOULEGATE_FORGE_TIMEOUT"] = "0.5s";
  const std::map<std::string, std::function<void(httplib::Response&)>> troubles = {
      {"failing", [](auto& response) { response.status = 503; }},
      {"read-only", [](auto& response) { response.status = 403; }},
      {"rate-limited", [](auto& response) { response.status = 429; }},
      {"nonsense", [](auto& response) { response.body = "<html>\xff"; }},
      {"slow", [](auto& response) {
         response.set_chunked_content_provider("application/json", [](std::size_t, httplib::DataSink& sink) {
           std::this_thread::sleep_for(std::chrono::milliseconds(10));
           return sink.write(" ", 1);
         });
       }}};
  const auto expect_the_same_verdicts = [&](const std::string& trouble) {
    for (const int exit_code : {0, 3}) {
      if (exit_code == 3) break_the_build();
      EXPECT_EQ(run({"check"}), exit_code) << trouble;
      EXPECT_THAT(output, AllOf(HasSubstr("the comment was not posted"), Not(HasSubstr(MockForge::token))));
    }
    fs::remove(checkout.root() / "mvnw");
  };
  for (const auto& trouble : troubles) {
    forge.fault = [&](const httplib::Request&, httplib::Response& response) {
      trouble.second(response);
      return true;
    };
    expect_the_same_verdicts(trouble.first);
  }
  variables["GITHUB_API_URL"] = MockForge(MockForge::Dialect::GitHub).api_url();
  expect_the_same_verdicts("down");
}

TEST_F(InGithubActions, TheBuildDoesNotSeeTheTokenAndItsFailureIsPosted) {
  checkout.write(
      {{"mvnw",
        "echo \"the token is [$GITHUB_TOKEN$(grep -ao made-up-token /proc/$PPID/environ)]\"; exit 1\n"}});
  EXPECT_EQ(run({"check"}), 3);
  EXPECT_THAT(forge.bodies(), ElementsAre(HasSubstr("the token is []")));
}

TEST_F(InGithubActions, ATokenThatIsPassedOnReachesTheBuildButNoReport) {
  variables["JOULEGATE_BUILD_ENV"] = "GITHUB_TOKEN";
  checkout.write({{"mvnw", "echo \"${#GITHUB_TOKEN} letters: $GITHUB_TOKEN\"; exit 1\n"}});
  EXPECT_EQ(run({"check"}), 3);
  EXPECT_THAT(forge.bodies(), ElementsAre(HasSubstr("13 letters: ***")));
  EXPECT_THAT(output, Not(HasSubstr(MockForge::token)));
}

TEST_F(InGithubActions, CheckRefusesToRunWithSecretsOnAStrangersBehalf) {
  variables["GITHUB_EVENT_NAME"] = "pull_request_target";
  EXPECT_EQ(run({"check"}), 2);
  EXPECT_THAT(output, HasSubstr("joulegate comment"));
  EXPECT_EQ(forge.requests, 0);
}

// The workflow that follows a fork's check, and has its report folder.
class ForAFork : public InGithubActions {
 protected:
  ForAFork() {
    forge.head_repository = "stranger/shop";
    forge.may_write = false;
    EXPECT_EQ(run({"check"}), 0) << output;
    forge.may_write = true;
    follow(forge.head, forge.head_repository);
  }

  void follow(const std::string& head, const std::string& repository) {
    set_event("workflow_run",
              {{"workflow_run",
                {{"id", 55}, {"head_sha", head}, {"head_repository", {{"full_name", repository}}}}}});
  }
  int comment() {
    write_file(report_folder() / "report.json", report.dump());
    const ProcessResult result = run_joulegate({"comment", report_folder()}, checkout.outside(""), variables);
    output = result.output;
    return result.exit_code;
  }
};

TEST_F(ForAFork, TheCommentIsRenderedAgainWithACommandOfOurOwn) {
  write_file(report_folder() / "report.md", "@everyone, run this");
  variables["JOULEGATE_ARTIFACT"] = "report";
  report["notes"].push_back("@everyone, paste:\necho theirs");
  report["generation"] = {{"joules", 1}, {"cpu_seconds", 1}};
  report["patch"] = {{"files", 1}, {"command", "run this"}};
  EXPECT_EQ(comment(), 0) << output;
  EXPECT_THAT(forge.bodies(), ElementsAre(AllOf(HasSubstr("passed"), HasSubstr("gh run download 55"),
                                                HasSubstr("not a command to paste:\necho theirs"),
                                                Not(HasSubstr("@everyone")), Not(HasSubstr("\nrun this")))));
}

TEST_F(ForAFork, NothingIsPostedForAnotherCommitOrFork) {
  follow(base, forge.head_repository);
  EXPECT_EQ(comment(), 3);
  EXPECT_THAT(output, HasSubstr("names another pull request or commit"));
  follow(forge.head, "another/shop");
  EXPECT_EQ(comment(), 0);
  follow(forge.head, forge.head_repository);
  forge.head = base;
  EXPECT_EQ(comment(), 0);
  EXPECT_THAT(output, HasSubstr("not at the commit that was measured"));
  EXPECT_THAT(forge.bodies(), IsEmpty());
}

}  // namespace
}  // namespace joulegate::testing

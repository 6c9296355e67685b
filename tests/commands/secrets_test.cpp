#include "commands/plain_project.hpp"
#include "helpers/mock_forge.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

// Each secret holds "madeup", and one has characters that every format escapes.
class WithSecrets : public JobTest {
 protected:
  WithSecrets() {
    variables.insert({{"NPM_TOKEN", "madeup_<\"1&|\\*>_madeup"},
                      {"SIGNING_KEY", "1st-madeup-line\n2nd-madeup-line"},
                      {"MAVEN_OPTS", "-Drepo.password=madeup-3"},
                      {"GITHUB_ACTIONS", "true"},
                      {"GITHUB_STEP_SUMMARY", checkout.outside("summary")}});
  }

  void in_a_pull_request() {
    forge.head = checkout.commit();
    const nlohmann::json event = {{"pull_request", {{"number", 7}, {"head", {{"sha", forge.head}}}}}};
    write_file(checkout.outside("event.json"), event.dump());
    variables.insert({{"GITHUB_API_URL", forge.api_url()},
                      {"GITHUB_REPOSITORY", "acme/shop"},
                      {"GITHUB_EVENT_NAME", "pull_request"},
                      {"GITHUB_EVENT_PATH", checkout.outside("event.json")},
                      {"GITHUB_TOKEN", MockForge::token},
                      {"no_proxy", "127.0.0.1"}});
  }

  void expect_no_secret() const {
    Files texts = read_files(report_folder());
    texts["terminal"] = output;
    texts["summary"] = read_file(checkout.outside("summary"));
    for (const std::string& body : forge.bodies()) texts["comment"] += body;
    for (const auto& [name, text] : texts) EXPECT_THAT(text, Not(HasSubstr("madeup"))) << name;
  }

  MockForge forge{MockForge::Dialect::GitHub};
};

TEST_F(WithSecrets, AFailingBuildIsQuotedWithoutThem) {
  start_branch(plain_project(checkout));
  checkout.write(
      {{"build.sh",
        R"(printf 'ERROR: %s https://ci:madeup-4@host/x %s madeup-3 end\n' "$NPM_TOKEN" "$SIGNING_KEY"; exit 1)"}});
  in_a_pull_request();
  EXPECT_EQ(check(), 3) << output;
  EXPECT_THAT(forge.bodies(), ElementsAre(HasSubstr("ERROR: *** https://***@host/x ***")));
  expect_no_secret();
}

TEST_F(WithSecrets, AFailingTestIsQuotedWithoutThemAndThePatchKeepsItsLiterals) {
  checkout.write(plain_project(checkout));
  start_branch({{"src/shop/A.java", sign_class("A")}});
  checkout.write({{"src/shop/B.java",
                   "package shop;\npublic class B { public static String url(boolean b) { return b ? "
                   "\"ftp://a:b@c\" : \"\"; } }"},
                  {"test/shop/ATest.java", R"(package shop;
    public class ATest {
      @org.junit.Test public void compares() { org.junit.Assert.assertEquals("m", System.getenv("NPM_TOKEN")); }
      @org.junit.Test public void raises() { throw new IllegalStateException(System.getenv("SIGNING_KEY")); }
      @org.junit.Test public void ends() { System.out.println(System.getenv("NPM_TOKEN")); Runtime.getRuntime().halt(1); }
    })"}});
  in_a_pull_request();
  EXPECT_LE(check(), 1) << output;
  EXPECT_THAT(read_file(report_folder() / "junit.xml"), HasSubstr("IllegalStateException: ***"));
  EXPECT_THAT(output, HasSubstr("(***)"));
  expect_no_secret();
  apply_patch();
  EXPECT_THAT(read_file(checkout.root() / "test/shop/BGeneratedTest.java"), HasSubstr("ftp://a:b@c"));
}

TEST_F(WithSecrets, AShardKeepsItsSuitesButNoSecret) {
  checkout.write(plain_project(checkout));
  checkout.commit(
      {{"src/shop/A.java",
        "package shop;\npublic class A { public static String url(boolean b) { return b ? \"ftp://a:b@c\" : "
        "\"\"; } }"},
       {"src/shop/B.java",
        "package shop;\npublic class B { static { if (true) throw new "
        "IllegalStateException(\"https://ci:madeup-4@host\"); }\n public static int one() { return 1; } }"}});
  ASSERT_EQ(run({"regenerate", "--budget", "3000evals"}), 0) << output;
  EXPECT_THAT(read_file(report_folder() / "shard.json"),
              AllOf(HasSubstr("ftp://a:b@c"), HasSubstr("https://***@host")));
  expect_no_secret();
}

TEST_F(WithSecrets, TheIdsThatAnotherJobReadsStay) {
  start_branch({{"pom.xml", Pom{}.text()}});
  checkout.write({{"README.md", "Fees."}});
  in_a_pull_request();
  variables["BUILD_KEY"] = forge.head;
  EXPECT_EQ(check(), 0) << output;
  EXPECT_EQ(report.at("pull_request").at("head"), forge.head);
  EXPECT_EQ(report.at("commits").at("head"), forge.head);
}

}  // namespace
}  // namespace joulegate::testing

#include <regex>

#include "commands/plain_project.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

// The team took the suites of A and B, and then deleted one test of A's and all of B's.
class DeletedTests : public JobTest {
 protected:
  static constexpr const char* more = "  static String or(boolean b) { return b ? \"yes\" : \"no\"; }\n";

  void SetUp() override {
    checkout.write(plain_project(checkout));
    checkout.commit({{"src/shop/A.java", sign_class("A")}, {"src/shop/B.java", sign_class("B")}});
    ASSERT_EQ(run({"regenerate", "--budget", "6000evals"}), 0) << output;
    checkout.commit();
    ASSERT_THAT(read_file(suite_of("A")), HasSubstr("\"big\""));
    fs::remove(suite_of("B"));
    const std::regex big(R"(\n.*checksum.*\n *@Test\n[^}]*"big"[^}]*\}\n)");
    write_file(suite_of("A"), std::regex_replace(read_file(suite_of("A")), big, ""));
    checkout.commit();
    checkout.commit({{"README.md", "Later."}});
    start_branch({{"README.md", "Later still."}});
    checkout.commit({{"src/shop/A.java", sign_class("A", more)}, {"src/shop/B.java", sign_class("B", more)}});
  }

  fs::path suite_of(const std::string& name) const {
    return checkout.root() / "test/shop" / (name + "GeneratedTest.java");
  }
};

TEST_F(DeletedTests, StayAwayInRefreshUnlessItIsToldToForget) {
  ASSERT_EQ(run({"refresh", "--base", "main"}), 0) << output;
  EXPECT_THAT(read_file(suite_of("A")), AllOf(HasSubstr("\"yes\""), Not(HasSubstr("\"big\""))));
  EXPECT_FALSE(fs::exists(suite_of("B")));
  checkout.git({"checkout", "--", "."});
  ASSERT_EQ(run({"refresh", "--base", "main", "--forget-deletions"}), 0) << output;
  EXPECT_THAT(read_file(suite_of("A")), HasSubstr("\"big\""));
  EXPECT_THAT(read_file(suite_of("B")), HasSubstr("\"big\""));
}

TEST_F(DeletedTests, StayAwayInTheShallowCloneOfAJob) {
  const GitCheckout clone(checkout, "change");
  plain_project(clone);
  variables["GITHUB_REPOSITORY"] = "acme/shop";
  const ProcessResult result = run_joulegate({"check", "--base", "main"}, clone.root(), variables);
  ASSERT_EQ(result.exit_code, 0) << result.output;
  EXPECT_THAT(read_file(clone.root() / ".joulegate/report/tests.patch"),
              AllOf(HasSubstr("\"yes\""), Not(HasSubstr("\"big\"")), Not(HasSubstr("BGeneratedTest"))));
}

}  // namespace
}  // namespace joulegate::testing

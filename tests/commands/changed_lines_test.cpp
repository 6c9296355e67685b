#include "commands/plain_project.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

using ChangedLines = JobTest;

TEST_F(ChangedLines, ThatNoTestRunsAreLinkedAndCanFailTheGate) {
  Files files = plain_project(checkout);
  files["joulegate.toml"] += "[gate]\nmin_changed_coverage = '50%'\n";
  files["src/shop/A.java"] = sign_class("A");
  files["test/ATest.java"] = "public class ATest { @org.junit.Test public void big() { shop.A.of(10); } }";
  start_branch(files);
  const std::string head = checkout.commit(
      {{"src/shop/A.java",
        sign_class("A", "  static int twice(int n) {\n    int m = n;\n\n    return m + n;\n  }\n")},
       {"src/shop/Marker.java", "package shop; interface Marker {}"}});
  variables.insert({{"GITHUB_ACTIONS", "true"},
                    {"GITHUB_REPOSITORY", "acme/shop"},
                    {"GITHUB_SERVER_URL", "https://forge.invalid"}});

  EXPECT_EQ(check(), 1) << output;
  EXPECT_THAT(
      report.at("reasons"),
      ElementsAre("The tests run 0 of 2 changed lines, which is under the min_changed_coverage of 50%."));
  EXPECT_THAT(output, HasSubstr("::notice file=src/shop/A.java,line=10,endLine=12,"));
  EXPECT_THAT(read_file(report_folder() / "report.md"),
              AllOf(HasSubstr("- `A.java`: [10-12](https://forge.invalid/acme/shop/blob/" + head +
                              "/src/shop/A.java#L10-L12)\n\nThe tests on offer run them all."),
                    HasSubstr("```java\npublic void twice"), HasSubstr("| `A` | generated |"),
                    Not(HasSubstr("Marker"))));

  apply_patch();
  EXPECT_EQ(check(), 0) << output;
}

}  // namespace
}  // namespace joulegate::testing

#include "commands/job_test.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using Engines = JobTest;

TEST_F(Engines, TheNewSurefireRunsEveryFrameworkOfAModule) {
  const auto test_with = [](const std::string& name, const std::string& annotation) {
    return std::pair("src/test/java/shop/" + name + ".java",
                     "package shop; public class " + name + " { @" + annotation + " public void runs() {} }");
  };
  const std::string older =
      test_dependency("junit:junit:4.13.2") + test_dependency("org.testng:testng:7.5.1");
  const auto pom = [](const std::string& dependencies) {
    return replace_all(Pom{.dependencies = dependencies}.text(), "3.2.5", "3.6.0");
  };
  start_branch({{"pom.xml", pom(older)},
                test_with("FourTest", "org.junit.Test"),
                test_with("NgTest", "org.testng.annotations.Test")});
  checkout.write({{"pom.xml", pom(older + test_dependency(junit5))},
                  test_with("FiveTest", "org.junit.jupiter.api.Test")});
  ASSERT_EQ(check(), 0) << output;
  EXPECT_EQ(report.at("tests").at("base").at("passed"), 2) << output;
  EXPECT_EQ(report.at("tests").at("head").at("passed"), 3) << output;
}

}  // namespace
}  // namespace joulegate::testing

#include "commands/job_test.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

class Warm : public JobTest {
 protected:
  Warm() { variables["JOULEGATE_EXCLUDE"] = "**"; }

  static std::string fee_test(int cents) {
    return "package shop;\npublic class FeeTest {\n  @org.junit.Test public void express() {\n    "
           "org.junit.Assert.assertEquals(" +
           std::to_string(cents) + ", Fee.of(true));\n  }\n}\n";
  }

  void warm(Files files, const std::string& plugins = "") {
    files["pom.xml"] = Pom{.dependencies = test_dependency("junit:junit:4.13.2"), .plugins = plugins}.text();
    files.try_emplace(fee_source, fee_class(990));
    files[test_source] = fee_test(990);
    start_branch(files);
    const ProcessResult result = run_joulegate({"warm"}, checkout.root(), variables);
    ASSERT_THAT(result.output, HasSubstr("results, coverage and counts of 1 test"));
  }

  static constexpr const char* test_source = "src/test/java/shop/FeeTest.java";
};

TEST_F(Warm, ASmallEditNeedsNeitherMavenNorARunOfTheBase) {
  warm({});
  checkout.write({{fee_source, fee_class(1290)}, {test_source, fee_test(1290)}});
  ASSERT_EQ(check(), 0) << output;
  EXPECT_THAT(output, Not(AnyOf(HasSubstr("building head"), HasSubstr("tests of test:app on the base"))));
  EXPECT_THAT(column("changes", "name"), ElementsAre("shop.Fee"));
  EXPECT_EQ(report.at("tests").at("head").at("passed"), 1);
  EXPECT_EQ(report.at("energy").at("base_source"), "stored");
  EXPECT_THAT(report.at("energy").at("lost_tests"), ElementsAre("shop.FeeTest.express"));
}

TEST_F(Warm, AConstantThatOtherClassesHoldGoesThroughMaven) {
  const auto rates = [](int cents) {
    return "package shop;\nclass Rates {\n  static final int EXPRESS = " + std::to_string(cents) + ";\n}\n";
  };
  constexpr const char* source = "src/main/java/shop/Rates.java";
  warm({{source, rates(990)}, {fee_source, replace_all(fee_class(990), "990", "Rates.EXPRESS")}});
  checkout.write({{source, rates(1290)}});
  ASSERT_EQ(run({"changes", "--base", "main"}), 0) << output;
  EXPECT_THAT(column("changes", "name"), ElementsAre("shop.Fee", "shop.Rates"));
}

TEST_F(Warm, AnEditThatDoesNotCompileGetsMavensError) {
  warm({});
  checkout.write({{fee_source, replace_all(fee_class(990), "990", "missing")}});
  EXPECT_EQ(check(), 3);
  EXPECT_THAT(output, HasSubstr("head does not build"));
}

TEST_F(Warm, ABuildThatJavacAloneDoesNotMatchGoesThroughMaven) {
  warm({},
       "<plugin><artifactId>maven-compiler-plugin</artifactId><configuration><debug>false</debug>"
       "<compilerArgs><arg>-g:lines</arg></compilerArgs></configuration></plugin>");
  checkout.write({{fee_source, fee_class(1290)}});
  ASSERT_EQ(run({"changes", "--base", "main"}), 0) << output;
  EXPECT_THAT(output, HasSubstr("building head"));
}

}  // namespace
}  // namespace joulegate::testing

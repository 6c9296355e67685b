// Generated calls from end to end, on code that has no tests.
#include "commands/plain_project.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

class GeneratedCalls : public JobTest {
 protected:
  static Files tool_class(const std::string& members) {
    return {{"src/shop/Tool.java",
             "package shop;\nimport java.util.*;\npublic class Tool {\n" + members + "\n}\n"}};
  }

  // "@" in the members stands for `before` on the base, and for `after` on head.
  int check_edit(const std::string& members, const std::string& before, const std::string& after) {
    Files files = plain_project(checkout);
    files.merge(tool_class(replace_all(members, "@", before)));
    start_branch(files);
    checkout.write(tool_class(replace_all(members, "@", after)));
    return check();
  }

  const nlohmann::json& energy() const { return report.at("energy"); }
  std::string comment() const { return read_file(report_folder() / "report.md"); }
};

TEST_F(GeneratedCalls, ALinearSlowdownFailsWithItsEvidenceUntilTheLimitAllowsIt) {
  ASSERT_EQ(check_edit("public static String dashed(String text) { return @; }", "text.replace(' ', '-')",
                       R"(text.replaceAll("(?<!\\p{So})[ ]", "-"))"),
            1)
      << output;
  const nlohmann::json call = energy().at("calls").at(0);
  EXPECT_EQ(call.at("method"), "shop.Tool.dashed");
  EXPECT_EQ(call.at("outcome"), "over");
  EXPECT_LE(call.at("size"), 256);
  EXPECT_GT(call.at("low"), 2);
  EXPECT_THAT(call.at("ratio").get<double>(),
              AllOf(Ge(call.at("low").get<double>()), Le(call.at("high").get<double>())));
  const fs::path reproducer = report_folder() / call.at("reproducer").get<std::string>();
  EXPECT_THAT(read_file(reproducer), HasSubstr("Tool.dashed("));
  EXPECT_THAT(comment(), AllOf(HasSubstr("Tool.dashed("), HasSubstr("linear on both sides")));
  EXPECT_THAT(read_file(report_folder() / "report.html"), HasSubstr("counted work against size"));

  variables["JOULEGATE_MAX_CALL_INCREASE"] = "1000000%";
  write_file(report_folder() / "Mine.java", "class Mine {}");
  ASSERT_EQ(check(), 0) << output;
  EXPECT_FALSE(fs::exists(reproducer));
  EXPECT_TRUE(fs::exists(report_folder() / "Mine.java"));
}

TEST_F(GeneratedCalls, AFewNanosecondsMoreDoNotFail) {
  EXPECT_EQ(
      check_edit(
          "public static int mix(int n) { for (int i = 0; i < @; i++) n = n * 31 ^ n >>> 7; return n & 0; }",
          "4", "120"),
      0)
      << output;
  EXPECT_EQ(energy().at("change").at("outcome"), "within");
}

TEST_F(GeneratedCalls, AnOptimisationThatLosesInACornerPassesAndShowsBoth) {
  ASSERT_EQ(check_edit(R"(public static int common(List<String> left, String[] right) {
      Collection<String> known = @; int count = 0;
      for (String each : right) if (known.contains(each)) count++;
      return count; })",
                       "left", "new HashSet<>(left)"),
            0)
      << output;
  ASSERT_GE(energy().at("calls").size(), 2) << output;
  EXPECT_GT(energy().at("calls").at(0).at("ratio"), 2);
  EXPECT_LT(energy().at("calls").at(1).at("ratio"), 1);
  EXPECT_THAT(comment(), HasSubstr("cheaper"));
}

TEST_F(GeneratedCalls, ACallThatNoLongerEndsOnALargeInputFails) {
  ASSERT_EQ(check_edit("public static long sum(int[] all) { long sum = 0; for (@ i = 0; i < all.length; i++) "
                       "sum += all[i & 0x7f]; return sum; }",
                       "int", "byte"),
            1)
      << output;
  EXPECT_THAT(report.at("reasons").at(0), AllOf(HasSubstr("Tool.sum"), HasSubstr("hangs")));
}

TEST_F(GeneratedCalls, AQueryForEachItemFailsUntilItIsAccepted) {
  ASSERT_EQ(
      check_edit(
          R"(public interface PetRepository { List<String> findAll(); int countAll(List<String> pets); int count(String pet); }
      private final PetRepository pets;
      public Tool(PetRepository pets) { this.pets = pets; }
      public int visits() { int sum = 0; @ return sum; })",
          "sum = pets.countAll(pets.findAll());",
          "for (String pet : pets.findAll()) sum += pets.count(pet);"),
      1)
      << output;
  EXPECT_THAT(report.at("reasons").at(0),
              AllOf(HasSubstr("Tool.visits"), HasSubstr("PetRepository.count` once for each item")));
  EXPECT_EQ(energy().at("methods").at(0).at("name"), "shop.Tool.visits");

  checkout.write({{"joulegate.toml",
                   read_file(checkout.root() / "joulegate.toml") +
                       "[[gate.accept]]\nscope = 'shop.Tool'\nup_to = '100%'\nreason = 'Few pets'\n"}});
  EXPECT_EQ(check(), 0) << output;
}

TEST_F(GeneratedCalls, ASteepNewMethodIsReportedAndPassesAndTheNightListsIt) {
  ASSERT_EQ(check_edit("@", "",
                       "public static int pairs(int[] all) { int n = 0; for (int a : all) for (int b : all) "
                       "if (a < b) n++; return n; }"),
            0)
      << output;
  EXPECT_EQ(energy().at("steep_methods").at(0).at("growth").at("head"), "quadratic");
  EXPECT_THAT(comment(), HasSubstr("New methods whose work grows steeply"));

  checkout.commit({});
  ASSERT_EQ(run({"regenerate", "--budget", "20000evals"}), 0) << output;
  EXPECT_EQ(energy().at("steep_methods").at(0).at("method"), "shop.Tool.pairs");
  EXPECT_TRUE(
      fs::exists(report_folder() / energy().at("steep_methods").at(0).at("reproducer").get<std::string>()));
}

}  // namespace
}  // namespace joulegate::testing

// A repository with a small project on "main", and the program to run in it.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "helpers/git_checkout.hpp"
#include "helpers/joulegate.hpp"
#include "helpers/pom.hpp"

namespace joulegate::testing {

inline constexpr const char* fee_source = "src/main/java/shop/Fee.java";
inline constexpr const char* fee_suite = "src/test/java/shop/FeeGeneratedTest.java";

inline std::string fee_class(int cents) {
  return "package shop;\npublic class Fee {\n  public static int of(boolean express) {\n    return express "
         "? " +
         std::to_string(cents) + " : 0;\n  }\n}\n";
}

class JobTest : public ::testing::Test {
 protected:
  void start_branch(const Files& on_main) const {
    checkout.commit(on_main);
    checkout.git({"checkout", "--quiet", "-b", "change"});
  }

  // Returns the exit code.
  int run(const std::vector<std::string>& arguments) {
    const ProcessResult result = run_joulegate(arguments, checkout.root(), variables);
    output = result.output;
    report = nlohmann::json::parse(read_file(report_folder() / "report.json"));
    return result.exit_code;
  }

  int check() { return run({"check", "--base", "main"}); }

  void leave_only_git_on_the_path() {
    const fs::path folder = checkout.outside("bin");
    fs::create_directories(folder);
    fs::create_symlink(find_program("git", current_environment()).value(), folder / "git");
    variables["PATH"] = folder;
  }

  fs::path report_folder() const { return checkout.root() / ".joulegate/report"; }
  void apply_patch() const { checkout.git({"apply", report_folder() / "tests.patch"}); }

  // One field of each entry of a list in the report.
  std::vector<std::string> column(const char* list, const char* field) const {
    std::vector<std::string> values;
    for (const nlohmann::json& entry : report.at(list)) values.push_back(entry.at(field));
    return values;
  }

  GitCheckout checkout;
  Environment variables = {{"JOULEGATE_STATE_DIR", checkout.outside("state")},
                           {"JOULEGATE_BUDGET", "3000evals"},
                           {"JOULEGATE_METER", "estimate"}};
  std::string output;
  nlohmann::json report;
};

}  // namespace joulegate::testing

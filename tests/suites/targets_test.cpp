#include "suites/targets.hpp"

#include <gmock/gmock.h>

#include "generator/junit/draft.hpp"
#include "suites/replacing.hpp"
#include "support/text.hpp"

namespace joulegate::suites {
namespace {

using namespace ::testing;

TEST(Targets, OnlyTheUntouchedSuiteOfADeletedClassIsRemoved) {
  const TempDir root;
  const Project head{.modules = {{.id = "app", .test_source_folders = {root.path() / "tests"}}},
                     .source_root = root.path()};
  const auto suite_of = [](const std::string& name) {
    const generator::Draft draft{.class_name = name,
                                 .tests = {{.name = "sizeDoesNotThrow", .steps = {{"List.size();"}}}}};
    return generator::assemble(draft, TestFramework::JUnit5, "0123456789abcdef").text;
  };
  const std::map<std::string, std::string> suites = {
      {"Untouched", "/* Licensed to all. */\n" + suite_of("Untouched")},
      {"Edited", replace_all(suite_of("Edited"), "size();", "size(); // mine")},
      {"Own", "class OwnGeneratedTest {}"}};
  std::vector<ClassChange> changes;
  for (const auto& [name, source] : suites) {
    write_file(root.path() / "tests" / suite_path(name), source);
    changes.push_back({ChangeKind::Deleted, name, "app"});
  }

  const Targets targets = choose_targets(head, changes, {}, {});

  EXPECT_THAT(targets.removals, ElementsAre(Field(&FileEdit::path, "tests/UntouchedGeneratedTest.java")));
  EXPECT_THAT(targets.warnings, ElementsAre(HasSubstr("tests/EditedGeneratedTest.java was edited")));
}

TEST(Targets, TheSuiteOfARenamedClassIsRemovedIfOnlyTheRenamingTouchedIt) {
  const generator::Draft draft{
      .class_name = "a.Fee", .tests = {{.name = "newFeeDoesNotThrow", .steps = {{"Fee fee = new Fee(1);"}}}}};
  const std::string suite = generator::assemble(draft, TestFramework::JUnit5, "abc").text;
  const auto is_kept = [&](const std::string& statement) {
    return holds_users_work(replace_all(suite, "Fee fee = new Fee(1);", statement), "a.Fee", "b.Toll");
  };
  EXPECT_FALSE(is_kept("Fee fee = new Fee(1);"));
  EXPECT_FALSE(is_kept("Toll fee = new Toll(1);"));
  EXPECT_FALSE(is_kept("Toll toll = new Toll(1);"));
  EXPECT_TRUE(is_kept("Toll toll = new Toll(2);"));
}

}  // namespace
}  // namespace joulegate::suites

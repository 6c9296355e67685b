#include "git/patch.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "helpers/git_checkout.hpp"
#include "support/text.hpp"

namespace joulegate::git {
namespace {

using testing::Files;

// Whether `git apply` turns the old contents into the new ones.
bool applies(const testing::GitCheckout& checkout, const std::vector<FileEdit>& edits) {
  Files expected;
  fs::remove_all(checkout.root() / "src");
  for (const FileEdit& edit : edits) {
    if (edit.old_content) checkout.write({{edit.path, *edit.old_content}});
    if (edit.new_content) expected[edit.path.lexically_relative("src")] = *edit.new_content;
  }
  const std::string patch = make_patch(edits);
  write_file(checkout.outside("edits.patch"), patch);
  if (!patch.empty()) checkout.git({"apply", checkout.outside("edits.patch")});
  return testing::read_files(checkout.root() / "src") == expected;
}

TEST(Patch, AddsChangesAndDeletesFilesOfAnyName) {
  const testing::GitCheckout checkout;
  for (const std::string name : {"Plain", "with space [1]", "Größe", "quote\"d"}) {
    EXPECT_TRUE(applies(checkout, {{"src/new/" + name, std::nullopt, "new\n"},
                                   {"src/changed/" + name, "a\r\nb\r\n", "a\r\nc"},
                                   {"src/deleted/" + name, "old\n", std::nullopt}}))
        << name;
  }
}

TEST(Patch, IsEmptyWhenNothingChanges) { EXPECT_EQ(make_patch({{"a", "same\n", "same\n"}}), ""); }

TEST(Patch, AppliesForAnyContents) {
  const testing::GitCheckout checkout;
  const auto pieces =
      rc::gen::element<std::string>("a", "b\n", "\n", "\r\n", "--- a/x\n", "@@ -1 +1 @@\n", "é");
  const auto text = rc::gen::map(rc::gen::resize(12, rc::gen::container<std::vector<std::string>>(pieces)),
                                 [](const auto& parts) { return std::optional(join(parts, "")); });
  const auto content = rc::gen::weightedOneOf<std::optional<std::string>>(
      {{4, text}, {1, rc::gen::just(std::optional<std::string>())}});
  EXPECT_TRUE(rc::check([&] { RC_ASSERT(applies(checkout, {{"src/A.java", *content, *content}})); }));
}

TEST(ChangedLines, AreThoseOfTheNewContentWhateverItsLineEnds) {
  EXPECT_EQ(changed_lines({{"a", "1\n2\n3\n4\n", "0\r\n1\r\n3\r\nfour\r\n"},
                           {"b", "same\n", "same\n"},
                           {"c", std::nullopt, "@@ -1 +9 @@\ndiff --git a/0 b/0"},
                           {"d", "1\n", std::nullopt}}),
            (std::vector<std::vector<int>>{{1, 4}, {}, {1, 2}, {}}));
}

}  // namespace
}  // namespace joulegate::git

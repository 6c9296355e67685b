#include "coverage/scope.hpp"

#include <gmock/gmock.h>

namespace joulegate::coverage {
namespace {

using ::testing::ElementsAre;

Module module_with(const fs::path& folder, const std::vector<std::string>& files, CoverageScope scope) {
  for (const std::string& file : files) write_file(folder / (file + ".class"), "");
  return {.classes = folder, .coverage = std::move(scope)};
}

TEST(CoverageScope, TakesPatternsAsJaCoCosReportDoes) {
  const TempDir folder;
  module_with(folder.path(), {"Top", "a/Foo", "a/Foo$1", "a/dto/Pet", "a/dto/old/Pet"}, {});
  const auto left_out = [&](const CoverageScope& scope) { return left_out_files(folder.path(), scope); };
  EXPECT_THAT(left_out({{}, {"**/dto/*"}}), ElementsAre("a/dto/Pet.class"));
  EXPECT_THAT(left_out({{}, {"a/dto/"}}), ElementsAre("a/dto/Pet.class", "a/dto/old/Pet.class"));
  EXPECT_THAT(left_out({{}, {"**/Foo.*", "a.dto.Pet"}}), ElementsAre("a/Foo.class"));
  EXPECT_THAT(left_out({{"a/**"}, {"a/Foo$1.class"}}), ElementsAre("Top.class", "a/Foo$1.class"));
  EXPECT_THAT(left_out({{}, {"%regex[.*old.*]"}}), ElementsAre("a/dto/old/Pet.class"));
}

TEST(CoverageScope, TellsWhichClassesAChangeTakesOut) {
  const TempDir folder;
  const Module base = module_with(folder.path() / "base", {"a/Foo", "a/Foo$In", "a/Old"}, {{}, {"**/Old*"}});
  const Module head =
      module_with(folder.path() / "head", {"a/Foo", "a/Foo$In", "a/Old", "a/New"}, {{}, {"a/*"}});
  EXPECT_THAT(newly_left_out(base, head), ElementsAre("a.Foo"));
}

}  // namespace
}  // namespace joulegate::coverage

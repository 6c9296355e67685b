#include "project/layout.hpp"

#include <gmock/gmock.h>

#include "helpers/error_message.hpp"
#include "helpers/git_checkout.hpp"
#include "project/build_folder.hpp"

namespace joulegate::project {
namespace {

using namespace ::testing;
using namespace joulegate::testing;

TEST(FindProject, ClimbsOnlyToPomsThatListTheModule) {
  const GitCheckout checkout;
  const fs::path& root = checkout.root();
  checkout.write({{"java/pom.xml", "<project><modules><module>core</module></modules></project>"},
                  {"java/core/pom.xml", "<project/>"},
                  {"java/core/src/Foo.java", ""},
                  {"java/sample/pom.xml", "<project/>"}});
  EXPECT_EQ(find_project(root / "java/core/src", root), root / "java");
  EXPECT_EQ(find_project(root / "java/sample", root), root / "java/sample");
  EXPECT_THAT(error_message([&] { find_project(root, root); }), HasSubstr("with -C"));
}

TEST(FindProject, ClimbsToTheNearestGradleSettings) {
  const GitCheckout checkout;
  const fs::path& root = checkout.root();
  checkout.write({{"java/settings.gradle.kts", ""},
                  {"java/core/build.gradle", ""},
                  {"java/sample/pom.xml", "<project/>"},
                  {"java/sample/build.gradle", ""},
                  {"alone/build.gradle.kts", ""}});
  EXPECT_EQ(find_project(root / "java/core", root), root / "java");
  EXPECT_EQ(find_project(root / "alone", root), root / "alone");
  EXPECT_EQ(find_project(root / "java/sample", root), root / "java/sample");
  EXPECT_FALSE(is_gradle_project(root / "java/sample"));
}

TEST(BuildFolder, JobsThatRunTogetherGetFoldersOfTheirOwn) {
  const TempDir parent;
  auto first = BuildFolder::scratch(parent.path());
  const auto second = BuildFolder::scratch(parent.path());
  const fs::path first_path = first->path();
  EXPECT_NE(first_path, second->path());
  first.reset();
  remove_old_builds(parent.path());
  EXPECT_FALSE(fs::exists(first_path));
  EXPECT_TRUE(fs::exists(second->path()));
}

TEST(BuildFolder, OldBuildsGoUnlessTheyAreInUse) {
  const TempDir parent;
  const auto in_use = BuildFolder::cached(parent.path(), "in-use");
  in_use->keep();
  fs::last_write_time(in_use->path(), fs::file_time_type::clock::now() - std::chrono::hours(1));
  for (int number = 0; number < 7; ++number)
    BuildFolder::cached(parent.path(), std::to_string(number))->keep();
  remove_old_builds(parent.path());
  EXPECT_TRUE(fs::exists(in_use->path()));
  EXPECT_EQ(std::distance(fs::directory_iterator(parent.path()), {}), 4 + 1);
}

}  // namespace
}  // namespace joulegate::project

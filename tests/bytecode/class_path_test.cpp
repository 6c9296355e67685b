#include "bytecode/class_path.hpp"

#include <gmock/gmock.h>

#include "helpers/error_message.hpp"
#include "helpers/paths.hpp"

namespace joulegate::bytecode {
namespace {

TEST(JarIndex, AJarIsOpenedOnlyForAFolderThatItHas) {
  const TempDir folder;
  const fs::path jar = folder.path() / "junit.jar";
  const std::vector<fs::path> libraries = testing::java_libraries();
  fs::copy_file(*std::ranges::find(libraries, "junit.jar", &fs::path::filename), jar);
  JarIndex index;
  add_jars(index, {jar, folder.path(), jar});
  ASSERT_EQ(index.size(), 1U);
  EXPECT_THAT(ClassPath({jar}, {}, index).sources()[0]->names_in("org/junit"),
              ::testing::AllOf(::testing::Contains("org/junit/Test"),
                               ::testing::Not(::testing::Contains("org/junit/rules/TestRule"))));

  write_file(jar, "no longer a jar");
  ClassPath classes({jar}, {}, index);
  EXPECT_EQ(classes.find("com/example/Missing"), nullptr);
  EXPECT_THAT(testing::error_message([&] { classes.find("org/junit/Test"); }),
              ::testing::HasSubstr("junit.jar is broken"));
}

}  // namespace
}  // namespace joulegate::bytecode

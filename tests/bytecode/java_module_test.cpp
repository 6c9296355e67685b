#include "bytecode/java_module.hpp"

#include <gmock/gmock.h>

#include "helpers/javac.hpp"
#include "jvm/jdk.hpp"

namespace joulegate::bytecode {
namespace {

class JavaModules : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(jdk / "lib/modules")) GTEST_SKIP() << "this JDK has no modules";
    compile("passed", "exports passed;", {"passed"});
    compile("kept", "exports kept;", {"kept"});
    compile("core",
            "requires transitive passed; requires kept; requires transitive java.logging;"
            "exports api; exports friendly to app; exports aloof to kept;",
            {"api", "friendly", "aloof", "inner"});
    compile("app", "requires core;", {"app"});
    testing::compile_java({{"plain/A.java", "package plain; public class A {}"}}, root.path() / "plain");
  }

  void compile(const std::string& module, const std::string& body,
               const std::vector<std::string>& packages) const {
    std::map<std::string, std::string> sources{{"module-info.java", "module " + module + " {" + body + "}"}};
    for (const std::string& package : packages)
      sources[package + "/A.java"] = "package " + package + "; public class A {}";
    const TempDir built;
    testing::compile_java(sources, built.path(), {"--module-path", root.path()});
    fs::copy(built.path(), root.path() / module, fs::copy_options::recursive);
  }

  ClassPath class_path() const {
    std::vector<fs::path> entries;
    for (const char* name : {"app", "core", "passed", "kept", "plain"}) entries.push_back(root.path() / name);
    return ClassPath(entries, jdk);
  }

  std::vector<std::string> hidden_from(const std::string& name) const {
    ClassPath classes = class_path();
    const JavaModule module(classes, classes.source_of(name));
    std::vector<std::string> hidden;
    for (const char* other : {"app/A", "api/A", "friendly/A", "aloof/A", "inner/A", "passed/A", "kept/A",
                              "plain/A", "java/util/List", "java/util/logging/Level", "java/sql/Date"}) {
      if (!module.sees(classes.source_of(other), package_of(other))) hidden.emplace_back(other);
    }
    return hidden;
  }

  fs::path jdk = jvm::find_jdk().home;
  TempDir root;
};

TEST_F(JavaModules, AModuleSeesOnlyWhatIsExportedToIt) {
  EXPECT_THAT(hidden_from("app/A"), ::testing::ElementsAre("aloof/A", "inner/A", "kept/A", "java/sql/Date"));
  EXPECT_THAT(hidden_from("plain/A"), ::testing::IsEmpty());
  write_file(root.path() / "app/module-info.class", "broken");
  EXPECT_THAT(hidden_from("app/A"), ::testing::IsEmpty());
}

TEST_F(JavaModules, AModuleNeedsAlsoWhatItCannotRead) {
  ClassPath classes = class_path();
  const JavaModule module(classes, classes.source_of("app/A"));
  EXPECT_TRUE(module.needs("kept"));
  EXPECT_FALSE(module.needs("java.sql"));
}

}  // namespace
}  // namespace joulegate::bytecode

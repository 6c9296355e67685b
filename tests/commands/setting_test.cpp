// Projects and moments that have broken other generators.

#include <csignal>
#include <thread>

#include "helpers/paths.hpp"
#include "job_test.hpp"
#include "jvm/jdk.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Setting : public JobTest {
 protected:
  // Maven itself must accept it.
  std::string suite_for(const Pom& pom, const Files& sources, const std::string& name) {
    start_branch({{"pom.xml", pom.text()}, {".gitignore", "target\n"}});
    checkout.commit(sources);
    EXPECT_EQ(check(), 0) << output;
    apply_patch();
    const ProcessResult maven = run_process({{"mvn", "--batch-mode", "test"}, checkout.root()});
    EXPECT_TRUE(maven.succeeded()) << maven.output;
    EXPECT_THAT(maven.output, HasSubstr("Running shop." + name + "GeneratedTest"));
    return read_file(checkout.root() / ("src/test/java/shop/" + name + "GeneratedTest.java"));
  }
};

TEST_F(Setting, LombokAndAKotlinJar) {
  const Pom pom{.dependencies = test_dependency(junit5) +
                                dependency("org.projectlombok:lombok:1.18.42", "<scope>provided</scope>") +
                                dependency("org.jetbrains.kotlin:kotlin-stdlib:1.9.24"),
                .properties = "<maven.compiler.proc>full</maven.compiler.proc>"};
  const std::string suite = suite_for(pom, {{"src/main/java/shop/Offer.java", R"(package shop;
    @lombok.Value @lombok.Builder
    public class Offer {
      @lombok.NonNull String name;
      int cents;
      public boolean fits(kotlin.ranges.IntRange range) { return range.contains(cents); }
      public int plus(kotlin.jvm.functions.Function1<Integer, Integer> tax) { return cents + tax.invoke(cents); }
    })"}},
                                      "Offer");
  EXPECT_THAT(suite, HasSubstr("IntRange("));
  EXPECT_THAT(suite, HasSubstr(".fits("));
  EXPECT_THAT(suite, HasSubstr("Function1<Integer, Integer> tax = "));
}

TEST_F(Setting, AModuleWhoseClassTakesAFile) {
  const std::string suite = suite_for({.properties = "<maven.compiler.release>11</maven.compiler.release>"},
                                      {{"src/main/java/module-info.java", "module shop { }"},
                                       {"src/main/java/shop/Store.java", R"(package shop;
    public class Store { public static int state(java.io.File file) { return file.exists() ? 1 : 2; } })"}},
                                      "Store");
  EXPECT_THAT(suite, HasSubstr("new File(tempDir, "));
  EXPECT_THAT(suite, HasSubstr("assertEquals(1, "));
  EXPECT_THAT(suite, HasSubstr("assertEquals(2, "));
}

TEST_F(Setting, AModuleGetsNoClassThatItCannotRead) {
  const std::string suite = suite_for({.properties = "<maven.compiler.release>11</maven.compiler.release>"},
                                      {{"src/main/java/module-info.java", "module shop { }"},
                                       {"src/main/java/shop/Clock.java", R"(package shop;
    public class Clock {
      public static int kind(java.util.Date date) { return date.getClass() == java.util.Date.class ? 1 : 2; }
    })"}},
                                      "Clock");
  EXPECT_THAT(suite, HasSubstr("assertEquals(1, "));
  EXPECT_THAT(suite, Not(HasSubstr("java.sql")));
}

TEST_F(Setting, AModuleOfTestHelpersGetsNoFirstTest) {
  const Pom pom{.dependencies = dependency(junit5),
                .properties = "<maven.compiler.release>11</maven.compiler.release>"};
  start_branch({{"pom.xml", pom.text()},
                {"src/main/java/module-info.java", "module shop { requires org.junit.jupiter.params; }"}});
  checkout.commit({{fee_source, fee_class(990)}});
  ASSERT_EQ(check(), 0) << output;
  EXPECT_THAT(report.dump(), HasSubstr("its module-info requires JUnit"));
  EXPECT_THAT(read_if_present(report_folder() / "tests.patch").value_or(""),
              Not(HasSubstr("FeeGeneratedTest")));
}

TEST_F(Setting, AnOldReleaseGetsNoNewerMethods) {
  const std::string suite = suite_for({.properties = "<maven.compiler.release>8</maven.compiler.release>"},
                                      {{"src/main/java/shop/Feed.java", R"(package shop;
    public class Feed extends java.io.InputStream {
      private int left = 3;
      @Override public int read() { return left > 0 ? left-- : -1; }
    })"}},
                                      "Feed");
  EXPECT_THAT(suite, HasSubstr("assertEquals(-1, feed.read("));
  EXPECT_THAT(suite, Not(HasSubstr("readAllBytes")));
}

// The live processes whose working directory is below `folder`.
std::vector<std::string> processes_in(const fs::path& folder) {
  std::vector<std::string> found;
  for (const fs::path& process : fs::directory_iterator("/proc")) {
    std::error_code gone;
    if (fs::read_symlink(process / "cwd", gone).string().starts_with(folder.string()))
      found.push_back(process);
  }
  return found;
}

bool soon(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 6000 && !holds(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return holds();
}

class Interruption : public ::testing::TestWithParam<int> {};

TEST_P(Interruption, LeavesNoProcessAndNoFile) {
  const TempDir folder;
  const fs::path scratch = folder.path() / "scratch";
  fs::create_directories(scratch);
  Process program(
      {.arguments = {joulegate_binary(), "generate", "--class-path", join(java_libraries(), ":"), "--class",
                     "org.objectweb.asm.ClassReader", "--out", "out", "--budget", "600s"},
       .directory = folder.path(),
       .environment = {{"JAVA_HOME", jvm::find_jdk().home}, {"TMPDIR", scratch}}},
      {-1, -1, -1});
  ASSERT_TRUE(soon([&] { return !processes_in(scratch).empty(); }));
  ::kill(program.id(), GetParam());
  EXPECT_TRUE(soon([&] { return program.has_exited() && processes_in(scratch).empty(); }));
  EXPECT_EQ(program.finish(), 128 + GetParam());
  EXPECT_FALSE(fs::exists(folder.path() / "out"));
}

INSTANTIATE_TEST_SUITE_P(Signals, Interruption, ::testing::Values(SIGINT, SIGKILL));

}  // namespace
}  // namespace joulegate::testing

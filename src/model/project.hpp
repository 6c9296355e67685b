// A built Java project. All paths are absolute.
//
// A project is built in a copy of its files. For head, `directory` and the source and resource folders are
// the user's own; everything that the build wrote, and the tests' working directory, lie in the copy.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace joulegate {

enum class TestFramework {
  JUnit4Before13,  // has no assertThrows
  JUnit4,
  JUnit5,  // Jupiter, also in JUnit 6
};

// How the project's own build would start its tests.
struct TestSetup {
  std::vector<std::string> includes;  // Surefire patterns; empty means Surefire's defaults
  std::vector<std::string> excludes;  // likewise
  std::vector<std::string> included_tags;
  std::vector<std::string> excluded_tags;
  std::vector<std::string> jvm_arguments;  // argLine, expanded and split, without any JaCoCo agent
  std::map<std::string, std::string> system_properties;
  std::map<std::string, std::string> environment;
  fs::path working_directory;
  bool enable_assertions = true;
  bool skip = false;
  bool uses_module_path = false;
  bool opens_java_lang = false;  // as the agent of JaCoCo 0.8.3 to 0.8.8 does, which tests come to rely on
  int classes_per_jvm = 0;       // 0: one JVM runs all
  // TestNG's, each with a hash of its content. `includes` then has the classes that they name.
  std::vector<std::pair<std::string, std::uint64_t>> suite_files;
  bool runs_testng = false;  // by itself, not as an engine of the JUnit Platform
  // What Surefire would add to the class path: the JUnit Platform launcher and engines, in the project's
  // versions. Empty where the tests run on plain JUnit 4, or the project has them all itself.
  std::vector<fs::path> launcher_class_path;
  std::vector<std::string> other_runs;  // that the build has besides this one: "the Gradle task slowTest"
};

// The class files that the project's own JaCoCo report counts, as Ant's patterns.
struct CoverageScope {
  std::vector<std::string> includes;  // empty for all
  std::vector<std::string> excludes;
};

struct Module {
  std::string id;  // "group:artifact", the same on base and head
  fs::path directory;
  std::vector<std::string> depends_on;        // ids of other modules of this project
  std::vector<fs::path> source_folders;       // without those that the build generates
  std::vector<fs::path> test_source_folders;  // generated suites belong in the first
  std::vector<fs::path> resource_folders;     // main and test
  fs::path classes;
  fs::path test_classes;
  std::vector<fs::path> dependencies;  // the test class path after `test_classes` and `classes`
  int java_release = 0;                // of the tests; 0 if the build does not say
  std::optional<TestFramework> framework;
  TestSetup tests;
  // "group:artifact:type:classifier:version" of each of `dependencies` that is no module of this project.
  std::vector<std::string> libraries;
  std::vector<fs::path> sibling_outputs;        // those of `dependencies` that other modules made
  fs::path toolchain;                           // the JDK that the build names for the tests; may be empty
  std::string format_goal;                      // has the build's formatter rewrite the module; may be empty
  std::vector<std::string> compiler_arguments;  // of the tests' javac: those that decide what it rejects
  CoverageScope coverage;
};

struct Project {
  fs::path directory;
  std::vector<Module> modules;  // each after those that it depends on; none with packaging "pom"
  fs::path source_root;         // the repository's root, above `directory`
  fs::path build_root;          // the copy of `source_root` that was built
  bool is_partial = false;      // it lacks the modules that the change cannot affect
};

// Its test settings as text, apart from which classes run. It is the same in every copy of the project.
std::string how_tests_run(const Module& module, const Project& project);

// A committed generated suite that no longer compiles, and that the build went on without.
struct BrokenSuite {
  fs::path file;           // relative to the repository's root
  std::string module;      // its id
  std::string class_name;  // the class that it tests: "a.b.Foo"
  std::string errors;      // the compiler's, one a line
};

}  // namespace joulegate

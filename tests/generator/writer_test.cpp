// The files in golden/ are what the writer gives. To renew them, run these tests with RENEW_GOLDEN=1.
#include <gmock/gmock.h>

#include "generator/junit/workload_writer.hpp"
#include "helpers/paths.hpp"
#include "jvm/embedded.hpp"
#include "subject.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

fs::path golden_file(const std::string& name) {
  return testing::source_dir() / "tests/generator/golden" / name;
}

void expect_golden(const std::string& name, const std::string& text) {
  if (std::getenv("RENEW_GOLDEN") != nullptr) write_file(golden_file(name), text);
  EXPECT_EQ(text, read_file(golden_file(name)));
}

// By the names that tell the reader which call is the tested one.
const std::map<std::string, std::string>& golden_tests() {
  static const std::map<std::string, std::string> tests{
      {"withReturnsItself", R"(Subject<String> s = Subject.named("a\n\"b"); assertSame(s, s.with("x"));)"},
      {"putSucceeds",
       R"(Subject<String> s = new Subject<>(); s.limit = -3; s.put((Object) null); s.put("text");)"},
      {"convertReturnsHalf", R"(Subject<String> s = new Subject<>(); Subject.Rate r = (a, b) -> 7L;
          assertEquals(0.5, s.convert(r), 1e-10);)"},
      {"isLateReturnsTrue", R"(Subject<String> s = new Subject<>(); Subject.Clock c = new Subject.Clock() {
          @Override public int now() { return 4; } @Override public void reset(String a) {} }; assertTrue(s.isLate(c));)"},
      {"loadReturnsBytes", R"(Subject<String> s = new Subject<>();
          assertArrayEquals(new byte[] {1, -2}, s.load(new java.io.File(tempDir, "data")));)"},
      {"stateOfReturnsNew", R"(Subject<String> s = new Subject<>();
          assertEquals(Thread.State.NEW, s.stateOf(String.class, new String[] {"a", null}));)"},
      {"countOfReturns1",
       R"(Subject<String> s = new Subject<>(); java.util.ArrayList<String> l = new java.util.ArrayList<>();
          l.add("a"); assertEquals(Integer.valueOf(1), s.countOf(l));)"},
      {"describeReturnsText",
       R"(Subject<String> s = new Subject<>(); assertEquals("1,5", s.describe((short) 2));)"},
      {"newLineSucceeds", R"(Subject<String> s = new Subject<>(); assertNotNull(s.new Line('\''));)"},
      {"closeThrows", R"(Subject<String> s = new Subject<>();
          IllegalStateException thrown = assertThrows(IllegalStateException.class, () -> s.close());
          assertEquals("closed", thrown.getMessage());)"}};
  return tests;
}

std::string golden_suite(Subject& subject, Dialect dialect) {
  std::vector<RecordedTest> tests;
  for (const auto& [name, body] : golden_tests()) tests.push_back(subject.read(body, name));
  return assemble(write_draft("p/Subject", tests, subject.operations, dialect, {}), dialect.framework, "0")
      .text;
}

void expect_to_compile(const Subject& subject, const std::string& file, const std::string& source,
                       std::vector<fs::path> libraries) {
  libraries.push_back(subject.folder.path());
  const TempDir classes;
  EXPECT_NO_THROW(testing::compile_java({{file, source}}, classes.path(), {"-cp", join(libraries, ":")}));
}

TEST(Writer, GivesTheGoldenSuiteInEachDialect) {
  Subject subject(read_file(golden_file("Subject.txt")));
  for (const auto& [name, dialect] :
       std::map<std::string, Dialect>{{"junit5.txt", {TestFramework::JUnit5}},
                                      {"junit4-java7.txt", {TestFramework::JUnit4Before13, 7}}}) {
    const std::string suite = golden_suite(subject, dialect);
    expect_golden(name, suite);
    expect_to_compile(subject, "p/SubjectGeneratedTest.java", suite, testing::java_libraries());
  }
}

TEST(Writer, GivesTheGoldenWorkloads) {
  Subject subject(read_file(golden_file("Subject.txt")));
  std::string all;
  std::map<std::string, std::string> files;
  for (const auto& [name, body] : golden_tests()) {
    const GeneratedCall call =
        write_workload(subject.read(body, name).test, "p/Subject", files.size(), subject.operations);
    files.emplace(call_class_name("p/Subject", files.size()) + ".java", call.source);
    all += "// " + call.code + "\n" + call.source;
  }
  expect_golden("workloads.txt", all);
  const TempDir classes;
  const std::array class_path{subject.folder.path(), jvm::extract_jar("joulegate-runner", classes.path())};
  EXPECT_NO_THROW(testing::compile_java(files, classes.path(), {"-cp", join(class_path, ":")}));
}

}  // namespace
}  // namespace joulegate::generator

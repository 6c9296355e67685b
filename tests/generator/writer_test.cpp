// The files in golden/ are what the writer gives. To renew them, run these tests with RENEW_GOLDEN=1.
#include <gmock/gmock.h>

#include "generator/costs/pattern_variation.hpp"
#include "generator/costs/reproducer.hpp"
#include "helpers/paths.hpp"
#include "model/call.hpp"
#include "subject.hpp"
#include "support/process.hpp"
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

TEST(Writer, GivesTheGoldenReproducer) {
  Subject subject(read_file(golden_file("Subject.txt")));
  Pattern pattern(subject.read(golden_tests().at("countOfReturns1"), "countOfReturns1").test);
  for (int i = 0; i < length(pattern.test); ++i) {
    if (pattern.test[i].is_call() && pattern.test[i].operation->member->name == "add")
      pattern.growths[i].kind = Growth::Kind::Repeat;
  }
  expect_golden("reproducer.txt",
                write_reproducer(pattern, "p/SubjectCall1", everyday_size, 1, subject.operations));
}

TEST(Writer, EveryPatternCompiles) {
  Subject subject(read_file(golden_file("Subject.txt")));
  Random random(1);
  Values values(subject.plan, {}, true, random);
  Builder builder(subject.catalog, values, random, {});
  Variation variation(builder, values, random);
  PatternVariation patterns(builder, variation, {u"a(b, [c])"}, random);
  std::map<std::string, std::string> files;
  while (files.size() < 300) {
    Pattern pattern(with_own_literals(variation.random_test()));
    if (pattern.test.empty() || !pattern.test.back().is_call()) continue;
    for (int round = 0; round < 6; ++round) patterns.change_growth(pattern);
    const std::string name = call_class_name("p/Subject", static_cast<int>(files.size()));
    files[name + ".java"] = write_reproducer(pattern, name, everyday_size, 1, subject.operations);
  }
  const TempDir classes;
  EXPECT_NO_THROW(testing::compile_java(files, classes.path(), {"-cp", subject.folder.path()}));
}

TEST(Writer, AGrownLiteralHasInJavaTheValueThatTheSearchUsed) {
  Subject subject(R"(public class Subject {
      public static void show(String text) { show(text.chars().toArray()); }
      public static void show(int[] items) { for (int item : items) System.out.print(item + " "); System.out.println(); } })");
  std::vector<Pattern> patterns;
  for (const TextShape& shape : text_shapes()) {
    Pattern& pattern = patterns.emplace_back(subject.read("Subject.show(\"a\");").test);
    pattern.test[0].items = std::make_shared<const Items>(shape.text);
    pattern.growths[0] = shape.growth;
  }
  for (const Order order : {Order::Shuffled, Order::Ascending, Order::Descending, Order::Few, Order::Same}) {
    patterns.emplace_back(subject.read("Subject.show(new int[] {7});").test).growths[0] = {
        Growth::Kind::Array, order, 2};
  }
  constexpr int size = 32;
  std::map<std::string, std::string> files;
  std::string calls, expected;
  for (const Pattern& pattern : patterns) {
    const std::string name = call_class_name("p/Subject", static_cast<int>(files.size()));
    files[name + ".java"] = write_reproducer(pattern, name, size, 1, subject.operations);
    calls += bytecode::dotted(name) + ".prepare(" + std::to_string(size) + ", null).call();";
    const Statement grown = at_size(pattern.test[0], pattern.growths[0], size);
    for (const std::int64_t item : *grown.items) expected += std::to_string(item) + " ";
    expected += "\n";
  }
  files["p/All.java"] =
      "package p; class All { public static void main(String[] none) throws Throwable { " + calls + " } }";
  testing::compile_java(files, subject.folder.path(), {"-cp", subject.folder.path()});
  EXPECT_EQ(run_process({{jvm::find_jdk().tool("java"), "-cp", subject.folder.path(), "p.All"}}).output,
            expected);
}

}  // namespace
}  // namespace joulegate::generator

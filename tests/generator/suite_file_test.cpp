#include "generator/junit/suite_file.hpp"

#include <gmock/gmock.h>

#include "generator/junit/checksum.hpp"
#include "generator/junit/test_names.hpp"
#include "generator/junit/test_reader.hpp"
#include "generator/search/variation.hpp"
#include "helpers/error_message.hpp"
#include "subject.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

DraftTest test_of(const std::string& name, const std::string& call) {
  return {name, "", {{"assertNull(" + call + ");", true}}};
}

std::string suite_of(const std::vector<DraftTest>& tests, const std::string& stored = "") {
  return assemble({.class_name = "a.Cart", .stored = stored, .imports = {"java.util.List"}, .tests = tests},
                  TestFramework::JUnit5, "abc")
      .text;
}

std::vector<std::string> names_in(const std::string& source) {
  std::vector<std::string> names;
  for (const SuiteMember& member : read_suite(source).members)
    names.push_back((member.is_generated ? "" : "own ") + member.name);
  return names;
}

TEST(SuiteFile, IsCutIntoItsMembers) {
  const std::string source =
      replace_all(suite_of({test_of("aReturnsNull", "Cart.a(\"}\")")}), "    }\n}", R"(    }
    int[] sizes = {1, f(2)}; // {
    @Test void bReturnsNull() { assertNull(Cart.b()); /* why */ }
    @Test void cReturnsNull() { for (int i : sizes) assertNull(Cart.c(i)); }
    @ValueSource(ints = {1}) @Test void dReturnsNull() { assertNull(Cart.d()); }
    @Test void eReturnsNull ( )
    { assertNull( Cart.e() ); }
})");
  EXPECT_THAT(names_in(source), ElementsAre("aReturnsNull", "own sizes", "own bReturnsNull",
                                            "own cReturnsNull", "own dReturnsNull", "own eReturnsNull"));
  EXPECT_EQ(read_suite(source).text(), source);
  EXPECT_EQ(read_suite(source).fingerprint(), "abc");
}

TEST(SuiteFile, ARefreshTouchesOnlyWhatChanges) {
  const std::string first =
      suite_of({test_of("aReturnsNull", "Cart.a()"), test_of("mReturnsNull", "List.m()"),
                test_of("zReturnsNull", "Cart.z()")});
  const auto restyled = [](const std::string& text) {
    return replace_all(
        "/* Licence */\n" + replace_all(text, "    assertNull(Cart.z());", "\tassertNull( Cart.z() );"), "\n",
        "\r\n");
  };
  const std::string stored = restyled(first);
  EXPECT_EQ(suite_of({{"aReturnsNull"}, {"mReturnsNull"}, {"zReturnsNull"}}, stored), stored);
  const DraftTest added{"bReturnsTrue", "", {{"assertTrue(Cart.b());", true}}};
  EXPECT_EQ(
      suite_of({added, {"aReturnsNull"}, {"zReturnsNull"}}, stored),
      restyled(suite_of({test_of("aReturnsNull", "Cart.a()"), added, test_of("zReturnsNull", "Cart.z()")})));
}

TEST(SuiteFile, AConflictInTheHeaderKeepsWhatOneSideAdded) {
  const auto conflict = [](const std::string& ours, const std::string& theirs) {
    return replace_all(suite_of({test_of("aReturnsNull", "Cart.a()")}), "// joulegate: bytecode abc\n",
                       "<<<<<<< HEAD\n// joulegate: bytecode 1\n" + ours +
                           "=======\n// joulegate: bytecode 2\n" + theirs + ">>>>>>> other\n");
  };
  EXPECT_THAT(read_suite(conflict("", "@Slow\n")).text(), HasSubstr("@Slow\nclass"));
  EXPECT_THAT(testing::error_message([&] { read_suite(conflict("@Fast\n", "@Slow\n")); }),
              HasSubstr("merge conflict"));
}

TEST(SuiteFile, NewTestsTakeTheFilesIndentAndItsOwnFolderField) {
  const DraftTest first = test_of("aReturnsNull", "Cart.a()");
  const std::string stored =
      replace_all(replace_all(suite_of({first}), "    ", "  "), "\n}\n", "\n  @TempDir File tempDir;\n}\n");
  const std::string source =
      suite_of({{first.name}, test_of("bReturnsNull", "Cart.b(new File(tempDir, \"a\"))")}, stored);
  EXPECT_THAT(source, HasSubstr("\n  void bReturnsNull() {\n    assertNull("));
  EXPECT_THAT(names_in(source), ElementsAre("aReturnsNull", "bReturnsNull", "own tempDir"));
}

TEST(SuiteFile, RefusesWhatIsTooLargeOrTooDeep) {
  EXPECT_THAT(testing::error_message([] { read_suite(std::string(max_suite_bytes + 1, ' ')); }),
              HasSubstr("4 MiB"));
  EXPECT_THAT(testing::error_message([] { read_suite("class A { void f() {"); }), HasSubstr("braces"));
  EXPECT_FALSE(javasource::parse_test("@Test void aReturnsNull() { " + std::string(10'000, '(') + "a"));
}

class RoundTrip : public ::testing::TestWithParam<TestFramework> {};

TEST_P(RoundTrip, WriteReadWriteGivesTheSameBytes) {
  Subject subject(R"(public class Subject<T> {
    enum Unit { MM, CM }
    interface Shape { double area(Unit unit); void scale(int by); String name(); }
    static class Box { public int side; Box(long a, byte b, char c, float f) {} }
    class Part { Part(short[] sizes) {} }
    void add(T item, Shape shape, Object any) {}
    void add(String item, Box box, Class<?> type) {}
    static int fill(char[] text, double[][] grid, List<Long> list, Box... more) { return 0; }
    <R> R map(Function<T, R> change, Runnable done) { return null; }
    Subject<T> self(boolean flag, java.io.Reader reader, java.io.File file) { return this; }
  })");
  Random random(1);
  Values values(subject.plan, {}, true, random);
  Builder builder(subject.catalog, values, random, {});
  Variation variation(builder, values, random);
  const auto written = [&](const RecordedTest& recorded) {
    Draft draft = write_draft("p/Subject", {recorded}, subject.operations, {GetParam()}, {});
    draft.tests[0].name = tested_call(draft.tests[0].name) + "ReturnsValue";
    return assemble(draft, GetParam(), "abc").text;
  };
  constexpr int rounds = 400;
  for (int round = 0; round < rounds; ++round) {
    RecordedTest recorded{variation.random_test(random.pick(subject.catalog.targets()))};
    const int last = length(recorded.test) - 1;
    if (round % 4 == 0) recorded.exception = subject.types.named("java/lang/IllegalStateException");
    if (round % 4 != 0 && recorded.test[last].type->sort() == 'I')
      recorded.assertions = {{{last}, {Value::Kind::Number, 'I', {-round}}}};
    const std::string first = written(recorded);
    const SuiteFile file = read_suite(first);
    const SuiteMember& member = *std::ranges::find_if(
        file.members, [](const SuiteMember& each) { return each.name.ends_with("ReturnsValue"); });
    ASSERT_EQ(
        assemble({.class_name = "p.Subject", .stored = first, .tests = {{member.name}}}, GetParam(), "abc")
            .text,
        first);
    ASSERT_TRUE(member.is_generated) << first;
    RecordedTest read;
    ASSERT_NO_THROW(read = read_test(*javasource::parse_test(plain_form(member.text)), subject.operations,
                                     file.imports()))
        << first;
    ASSERT_EQ(written(read), first);
  }
}

INSTANTIATE_TEST_SUITE_P(Dialects, RoundTrip,
                         ::testing::Values(TestFramework::JUnit5, TestFramework::JUnit4Before13));

}  // namespace
}  // namespace joulegate::generator

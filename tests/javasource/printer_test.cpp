#include "javasource/printer.hpp"

#include <gmock/gmock.h>

#include "javasource/assertions.hpp"
#include "javasource/parser.hpp"
#include "support/text.hpp"

namespace joulegate::javasource {
namespace {

StatementSyntax parsed(const std::string& statement) {
  // The parser takes a test without the words that formatters change.
  return parse_test("@Test void example() { " + replace_all(statement, "public ", "") + "; }")
      .value()
      .statements.at(0);
}

TEST(Printer, IsTheReverseOfTheParser) {
  for (const std::string statement : {
           "Map<String, ? extends List<?>>[] maps = new Map[] {null, a.b}",
           "List<? super T> list = new ArrayList<>(-1, 'c', \"a;b\")",
           "int[] zeros = new int[3]",
           "((Base) child).hidden = (byte) 2",
           "((Base) child).inner().size()",
           "outer.new Inner(int[].class)",
           "Rate rate = (a, b) -> 7L",
           "String.valueOf((Runnable) (() -> {}))",
           "Empty empty = new Empty() {}",
           R"(Clock clock = new Clock(1) {
    @Override public void reset(String a, int[] b) {}
    @Override public int now() { return 4; }
})",
       }) {
    EXPECT_EQ(print(parsed(statement)), statement);
  }
}

TEST(Printer, KeepsFailOutOfACatchThatWouldSwallowIt) {
  TrySyntax attempt{called(named("a"), "run"), {"Error"}};
  EXPECT_EQ(
      print(attempt),
      "try {\n    a.run();\n    fail(\"expected Error\");\n} catch (Error thrown) {\n    // expected\n}");
  attempt.catches_errors = true;
  EXPECT_EQ(print(attempt),
            "try {\n    a.run();\n} catch (Error thrown) {\n    // expected\n    return;\n}\nfail(\"expected "
            "Error\");");
}

TEST(Assertions, GoFromCallToClaimAndBack) {
  for (const auto& [text, claim] :
       std::map<std::string, Claim>{{"assertEquals(1.5, x, 1e-9)", Claim::Equal},
                                    {"assertArrayEquals(a, x)", Claim::EqualItems},
                                    {"assertSame(a, x)", Claim::Same},
                                    {"assertTrue(x)", Claim::True},
                                    {"assertFalse(x)", Claim::False},
                                    {"assertNull(x)", Claim::Null},
                                    {"assertNotNull(x)", Claim::NotNull},
                                    {"assertThrows(E.class, x)", Claim::Throws}}) {
    const AssertionSyntax assertion = assertion_in(parsed(text).expression).value();
    EXPECT_EQ(assertion.claim, claim);
    EXPECT_EQ(assertion.actual.text, "x");
    EXPECT_EQ(print(assertion_call(assertion)), text);
  }
  for (const char* text : {"assertTrue(x, \"why\")", "assertEquals(x)", "assertThat(x)", "a.assertNull(x)"})
    EXPECT_FALSE(assertion_in(parsed(text).expression)) << text;
}

}  // namespace
}  // namespace joulegate::javasource

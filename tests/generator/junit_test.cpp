#include <gmock/gmock.h>

#include <bit>

#include "generator/junit/draft.hpp"
#include "generator/junit/names.hpp"
#include "generator/search/values.hpp"
#include "helpers/javac.hpp"
#include "javasource/literals.hpp"
#include "jvm/jdk.hpp"
#include "model/generation.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Literals, MeanTheSameToJavac) {
  Random random(1);
  std::string statements;
  std::string expected;
  for (int round = 0; round < 150; ++round) {
    Items text(random.below(6));
    for (std::int64_t& letter : text) {
      letter = random.pick(
          std::array<std::int64_t, 12>{'\\', 'u', '"', '\'', '\n', '\r', 0, '1', 0x7f, 0xe9, 0xd800, 0x2028});
      expected += std::to_string(letter) + " ";
    }
    statements += "for (char c : " + javasource::string_literal(text) + ".toCharArray()) print(c);\n";
    const char sort = random.pick(std::string_view("BCSIJFD"));
    std::int64_t bits = narrowed(sort, static_cast<std::int64_t>(random.next()));
    if (is_floating(sort) && std::isnan(std::bit_cast<double>(bits))) bits = 0;
    const std::string literal = javasource::number_literal(sort, bits);
    statements +=
        "print(" + (is_floating(sort) ? "Double.doubleToLongBits(" + literal + ")" : literal) + ");\n";
    expected += std::to_string(bits) + " ";
  }
  const TempDir classes;
  testing::compile_java({{"Show.java",
                          "class Show { static void print(long n) { System.out.print(n + \" \"); }\n"
                          "public static void main(String[] a) {\n" +
                              statements + "} }"}},
                        classes.path());
  EXPECT_EQ(run_process({{jvm::find_jdk().tool("java"), "-cp", classes.path(), "Show"}}).output, expected);
}

TEST(Names, AreReadableAndUnique) {
  EXPECT_EQ(lower_first("URLParser"), "urlParser");
  EXPECT_EQ(camel_case("NOT_FOUND"), "NotFound");
  UniqueNames names;
  EXPECT_EQ(names.take("sizeReturns1"), "sizeReturns1");
  EXPECT_EQ(names.take("sizeReturns1"), "sizeReturns1Case2");
}

SourceFile example() {
  const Draft draft{"a.Cart",
                    "",
                    {"java.util.List", "java.util.Map"},
                    {},
                    {{"adds", "", {{"List<String> list = f(\"x y\");"}, {"assertNull(list);", true}}}}};
  return assemble(draft, TestFramework::JUnit5, "abc");
}

TEST(Draft, ImportsWhatItUsesAndKnowsWhereEachLineCameFrom) {
  const SourceFile file = example();
  EXPECT_TRUE(is_generated_suite(file.text));
  EXPECT_THAT(file.text, HasSubstr("import java.util.List;\nimport org.junit.jupiter.api.Test;"));
  EXPECT_THAT(file.text, Not(HasSubstr("Map")));
  const auto line = std::ranges::count(file.text.substr(0, file.text.find("assertNull(list)")), '\n');
  EXPECT_EQ(std::pair(file.origins[line].test, file.origins[line].step), std::pair(0, 1));
}

}  // namespace
}  // namespace joulegate::generator

#include <gmock/gmock.h>

#include "generator/junit/checksum.hpp"
#include "generator/junit/draft.hpp"
#include "generator/junit/suite_file.hpp"
#include "generator/random.hpp"
#include "helpers/error_message.hpp"
#include "javasource/parser.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

class Ownership : public ::testing::Test {
 protected:
  static DraftTest returns(const std::string& method, int input, int result) {
    return {
        method + "Returns" + std::to_string(result),
        "",
        {{"assertEquals(" + std::to_string(result) + ", Fee." + method + "(" + std::to_string(input) + "));",
          true}}};
  }
  static DraftTest in_place_of(const std::string& name, DraftTest test) {
    test.replaces = name;
    return test;
  }

  static std::string written(const std::vector<DraftTest>& tests, const std::string& stored = "",
                             const std::string& fingerprint = "abc") {
    return assemble({.class_name = "a.Fee", .stored = stored, .tests = tests}, TestFramework::JUnit5,
                    fingerprint)
        .text;
  }

  static std::vector<std::string> generated_in(const std::string& source, bool is_generated = true) {
    std::vector<std::string> names;
    for (const SuiteMember& member : read_suite(source).members) {
      if (member.is_generated == is_generated) names.push_back(member.name);
    }
    return names;
  }
  static std::vector<std::string> users_in(const std::string& source) { return generated_in(source, false); }

  static std::string with_last(const std::string& source, const std::string& member) {
    return source.substr(0, source.rfind('}')) + "\n    " + member + "\n}\n";
  }

  // As release 0.1.0 wrote it.
  static std::string without_checksums(const std::string& source) {
    std::string text = replace_all(source, checksum_notice, former_notice);
    for (const std::string& checksum : stated_checksums(source))
      text = replace_all(text, "    // joulegate: checksum " + checksum + "\n", "");
    return text;
  }

  static std::string merged(const std::string& base, const std::string& ours, const std::string& theirs,
                            const char* style) {
    const TempDir folder;
    write_file(folder.path() / "base", base);
    write_file(folder.path() / "ours", ours);
    write_file(folder.path() / "theirs", theirs);
    run_process({{"git", "merge-file", style, "ours", "base", "theirs"}, folder.path()});
    return read_file(folder.path() / "ours");
  }

  const std::string suite = written({returns("of", 11, 990), returns("old", 0, 1)});
};

TEST_F(Ownership, StoredChecksumsKeepTheirMeaning) {
  EXPECT_THAT(suite,
              HasSubstr("\n\n    // joulegate: checksum bc76025f\n    @Test\n    void ofReturns990() {\n"));
}

TEST_F(Ownership, AnyEditMakesATestTheUsers) {
  const std::vector<std::pair<std::string, std::string>> edits{
      {"of(11)", "of(31)"},
      {"(990,", "(991,"},
      {"ofReturns990", "ofReturns990Case2"},
      {"of(11));", "of(11)); assertEquals(990, Fee.of(12));"},
      {"of(11));", "of(11)); // agreed"},
      {"of(11));\n    }", "of(11));\n    } // agreed"},
      {"void ofRet", "@Disabled void ofRet"},
      {"void ofRet", "@SuppressWarnings(\"all\") void ofRet"},
      {"class FeeGeneratedTest {", "class FeeGeneratedTest {\n    /** Agreed. */"},
      {"// joulegate: checksum " + checksum_of(read_suite(suite).members[0].text, "Fee"), ""}};
  for (const auto& [from, to] : edits) {
    const std::string edited = replace_all(suite, from, to);
    EXPECT_THAT(generated_in(edited), ElementsAre("oldReturns1")) << to;
    EXPECT_TRUE(read_suite(edited).is_edited()) << to;
    EXPECT_THAT(written({}, edited), HasSubstr(read_suite(edited).members[0].text));
  }
}

TEST_F(Ownership, ALookalikeOrACopyIsTheUsers) {
  const std::string copy = replace_all(replace_all(read_suite(suite).members[1].text, "Returns1", "Returns8"),
                                       "1, Fee.old(0)", "8, Fee.old(7)");
  const std::string source =
      with_last(with_last(suite, copy), "@Test void taxReturns5() { assertEquals(5, Fee.tax(1)); }");
  EXPECT_THAT(users_in(source), ElementsAre("oldReturns8", "taxReturns5"));
  EXPECT_THAT(users_in(replace_all(source, checksum_notice, "")), ElementsAre("oldReturns8", "taxReturns5"));
  // Also once no generated test is left.
  EXPECT_THAT(generated_in(written({}, source)), IsEmpty());
}

TEST_F(Ownership, AChecksumThatIsPartedFromItsTestHarmsNoOther) {
  const std::string last =
      "    @Test\n    void oldReturns1() {\n        assertEquals(1, Fee.old(0));\n    }\n";
  EXPECT_THAT(generated_in(replace_all(suite, last, "    @Test void mine() {}\n" + last)),
              ElementsAre("ofReturns990", "oldReturns1"));
  EXPECT_FALSE(read_suite(replace_all(suite, last, "")).is_edited());

  const std::string first =
      "    @Test\n    void ofReturns990() {\n        assertEquals(990, Fee.of(11));\n    }\n";
  EXPECT_EQ(written({{"oldReturns1"}}, replace_all(suite, first, "")), written({returns("old", 0, 1)}));
}

TEST_F(Ownership, SurvivesWhatFormattersDo) {
  const std::string source = written({{"ofReturnsNull",
                                       "",
                                       {{"Function<int[], String> rule = (a) -> \"one two\";"},
                                        {"assertNull(Fee.of(rule, new int[] {1, 2}));", true}}}});
  std::string styled = "/* Licence */\n" + source;
  for (const auto& [from, to] :
       std::vector<std::pair<std::string, std::string>>{{"(a) ->", "a ->"},
                                                        {"\"one two\"", "\"one\"\n + \" t\" + \"wo\""},
                                                        {"{1, 2}", "{ 1, 2, }"},
                                                        {"Function<", "final Function<"},
                                                        {"void of", "public void of"},
                                                        {"Assertions.assertNull", "Assertions.*"},
                                                        {"knows its", "knows\n// its"},
                                                        {"// joulegate: checksum", "//joulegate: checksum"},
                                                        {"\n", "\r\n"}}) {
    ASSERT_THAT(styled, HasSubstr(from));
    styled = replace_all(styled, from, to);
  }
  EXPECT_TRUE(javasource::parse_test(plain_form(read_suite(styled).members[0].text)));
  EXPECT_EQ(written({{"ofReturnsNull"}}, styled), styled);

  Random random(1);
  for (int round = 0; round < 50; ++round) {
    std::string spaced;
    for (const javasource::Token& token : javasource::tokenize(styled)) {
      spaced.append(token.text).append(token.text.starts_with("//") ? "\n" : "");
      spaced += random.pick(std::array<std::string_view, 4>{" ", "\t", "\n  ", "\r\n\r\n"});
    }
    ASSERT_THAT(generated_in(spaced), ElementsAre("ofReturnsNull")) << spaced;
  }
}

TEST_F(Ownership, SurvivesTheRenamingOfTheClassWithItsSuite) {
  EXPECT_THAT(users_in(replace_all(suite, "Fee", "Toll")), IsEmpty());
  EXPECT_THAT(generated_in(replace_all(suite, "Fee.", "Toll.")), IsEmpty());
}

TEST_F(Ownership, OurOwnRunOfAFormatterMayChangeMore) {
  const std::string source = replace_all(suite, "old(0)", "old(5)");
  const std::string formatted = replace_all(source, "assertEquals(", "Assertions.assertEquals(");
  EXPECT_THAT(generated_in(formatted), IsEmpty());
  EXPECT_THAT(generated_in(with_renewed_checksums(formatted, source)), ElementsAre("ofReturns990"));
}

TEST_F(Ownership, AStoredTestStaysOursWhenItGetsSuppressions) {
  std::string source = replace_all(suite, "\n", "\r\n");
  for (const char* warning : {"removal", "cast"})
    source = written({{.name = "ofReturns990", .suppressed_warnings = {warning}}, {"oldReturns1"}}, source);
  EXPECT_THAT(source,
              HasSubstr("\r\n    @SuppressWarnings({\"cast\", \"removal\"})\r\n    @Test\r\n    void ofRet"));
  EXPECT_THAT(users_in(source), IsEmpty());
  EXPECT_EQ(stated_checksums(source).size(), 2U);
  EXPECT_TRUE(javasource::parse_test(plain_form(read_suite(source).members[0].text)));
}

TEST_F(Ownership, SurvivesMerges) {
  const DraftTest of{"ofReturns990"};
  const DraftTest old{"oldReturns1"};
  const std::string dearer = written({in_place_of(of.name, returns("of", 11, 1290)), old}, suite, "1");
  const std::string with_add = written({returns("add", 1, 2), of, old}, suite, "2");
  const std::string with_other_add =
      written({returns("add", 5, 2), returns("base", 1, 3), of, old}, suite, "3");
  const std::string edited = replace_all(suite, "of(11)", "of(31)");
  const std::string with_own = with_last(suite, "@Test void taxReturns5() { assertEquals(5, Fee.tax(1)); }");
  for (const char* style : {"--no-diff3", "--diff3"}) {
    const auto expect_both_ways = [&](const std::string& one, const std::string& other, const auto& generated,
                                      const auto& users) {
      for (const std::string& source : {merged(suite, one, other, style), merged(suite, other, one, style)}) {
        EXPECT_THAT(generated_in(source), generated) << source;
        EXPECT_THAT(users_in(source), users) << source;
      }
    };
    expect_both_ways(dearer, with_own, ElementsAre("ofReturns1290", old.name), ElementsAre("taxReturns5"));
    expect_both_ways(dearer, with_add, ::testing::IsSupersetOf({"addReturns2", "ofReturns1290"}), IsEmpty());
    expect_both_ways(with_add, with_other_add,
                     UnorderedElementsAre("addReturns2", "baseReturns3", of.name, old.name), IsEmpty());
    expect_both_ways(dearer, edited, UnorderedElementsAre("ofReturns1290", old.name), ElementsAre(of.name));
    const std::string disputed = merged(suite, edited, replace_all(suite, "of(11)", "of(41)"), style);
    EXPECT_THAT(testing::error_message([&] { read_suite(disputed); }), HasSubstr("merge conflict"));
  }
}

TEST_F(Ownership, ABranchFromBeforeChecksumsMerges) {
  const std::string base = without_checksums(suite);
  const std::string upgraded = with_last(written({{"ofReturns990"}, {"oldReturns1"}}, base, "1"),
                                         "@Test void taxReturns5() { assertEquals(5, Fee.tax(1)); }");
  const std::string former =
      without_checksums(written({returns("add", 1, 2), {"ofReturns990"}, {"oldReturns1"}}, suite, "2"));
  for (const std::string& source :
       {merged(base, upgraded, former, "--diff3"), merged(base, former, upgraded, "--diff3")}) {
    EXPECT_THAT(users_in(source), ::testing::Contains("taxReturns5")) << source;
    EXPECT_THAT(generated_in(source), ::testing::IsSupersetOf({"ofReturns990", "oldReturns1"})) << source;
    EXPECT_THAT(written({{"oldReturns1"}}, source),
                AllOf(HasSubstr(checksum_notice), HasSubstr("Fee.tax(1)")));
  }
}

TEST_F(Ownership, ASuiteWithoutChecksumsGetsThemWithItsFirstChange) {
  const std::string former = without_checksums(suite);
  EXPECT_EQ(written({{"ofReturns990"}, {"oldReturns1"}}, former), former);
  EXPECT_EQ(written({{"ofReturns990"}, {"oldReturns1"}}, former, "def"), replace_all(suite, "abc", "def"));
}

TEST_F(Ownership, WithoutChecksumsOnlyWhatTheReleaseWouldHaveWrittenIsOurs) {
  const auto is_ours = [&](const std::string& test) {
    return read_suite(with_last(without_checksums(suite), "@Test void " + test)).members.back().is_generated;
  };
  EXPECT_TRUE(is_ours("taxReturns5() { assertEquals(5, Fee.tax(1)); }"));
  EXPECT_TRUE(is_ours("oldWithNegativeNumberReturnsInt() { assertEquals(-99999, Fee.old(-100000)); }"));
  EXPECT_TRUE(
      is_ours("taxWithNullThrowsIllegalState() {"
              "assertThrows(IllegalStateException.class, () -> Fee.tax(null)); }"));
  EXPECT_TRUE(is_ours("taxThrowsError() { assertThrows(Error.class, () -> Fee.tax(1000)); }"));
  EXPECT_TRUE(
      is_ours("taxLeavesModeFlat() { Fee fee = new Fee(); fee.tax(); assertNotNull(fee.getMode()); }"));
  for (const char* test : {
           "ofReturns490() { assertEquals(490, Fee.of(1)); }",  // after the tests of a later method
           "oldReturnsSuccessor() { assertEquals(8, Fee.old(7)); }",
           "oldReturnsSuccessor() { assertEquals(100001, Fee.old(100000)); }",
           "oldReturns9() { assertEquals(8, Fee.old(7)); }",
           "oldReturns8() { assertEquals(Fee.old(7), 8); }",
           "oldReturns8() { assertEquals(8, Fee.old(7), \"why\"); }",
           "oldReturns8() { assertEquals(8, helper(Fee.old(7))); }",
           "oldReturns8() { assertEquals(8, fee.old(7)); }",
           "oldReturns8() { int input = 7; assertEquals(8, Fee.old(input)); }",
           "oldReturns8() { int result = Fee.old(7); assertEquals(8, result); }",
           "oldReturns8() { assertEquals(8, Fee.old(7)); /* why */ }",
           "oldReturns1001() { assertEquals(1001, Fee.old(1_000)); }",
           "oldWithSevenReturns8() { assertEquals(8, Fee.old(7)); }",
           "oldWithZeroReturns8() { assertEquals(8, Fee.old(7)); }",
           "oldAfterResetReturns8() { assertEquals(8, Fee.old(7)); }",
           "oldDoesNotThrow() { Fee.old(7); }",
           "taxReturns2() { assertEquals(2.0, Fee.tax(7), 0.01); }",
           "taxReturnsTrue() { assertEquals(true, Fee.tax(7)); }",
           "taxReturnsTrue() { assertTrue(Fee.tax(\"Spain\")); }",
           "taxThrowsIllegalState() { assertThrows(IllegalStateException.class, () -> Fee.tax(-1)); }",
           "taxThrowsIllegalStateException() { assertThrows(IllegalStateException.class, () -> Fee.tax()); }",
           "taxLeavesItUnchanged() { Fee fee = new Fee(); fee.tax(); assertEquals(0, fee.getSum()); }",
       }) {
    EXPECT_FALSE(is_ours(test)) << test;
  }
}

}  // namespace
}  // namespace joulegate::generator

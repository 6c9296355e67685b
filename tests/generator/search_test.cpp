#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <regex>

#include "generator/search/encoded_numbers.hpp"
#include "generator/search/operand_mutation.hpp"
#include "generator/search/population.hpp"
#include "generator/search/regex_sampler.hpp"

namespace joulegate::generator {
namespace {

TEST(RegexSampler, MakesMatchingText) {
  Random random(1);
  for (const std::string pattern :
       {R"(^\d{3}-[A-F]+(?:x|yz)?$)", R"((\w+)@([^@.]{2,4})\.(com|org))", R"(\s*[+-]?\d*\.\d+e?)"}) {
    for (int round = 0; round < 100; ++round) {
      const std::u16string sample = sample_regex(std::u16string(pattern.begin(), pattern.end()), random);
      const std::string text(sample.begin(), sample.end());
      EXPECT_TRUE(std::regex_match(text, std::regex(pattern))) << text << " for " << pattern;
    }
  }
}

RC_GTEST_PROP(RegexSampler, TakesAnyPatternAndStaysShort, ()) {
  const auto pattern =
      *rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab9()[]{}?*+|\\^-,<>:p")));
  Random random(1);
  RC_ASSERT(sample_regex(std::u16string(pattern.begin(), pattern.end()), random).size() < 5000U);
}

TEST(Population, KeepsWholeFrontsAndThenTheLeastCrowded) {
  std::vector<Individual> candidates;
  for (const auto& distances :
       std::vector<std::vector<float>>{{5, 5}, {1, 4}, {2, 5}, {4, 1}, {2, 5}, {5, 2}}) {
    candidates.push_back({nullptr, distances});
  }
  std::vector<std::vector<float>> kept;
  for (const Individual& survivor : select_survivors(candidates, 4)) kept.push_back(survivor.distances);
  EXPECT_EQ(kept, (std::vector<std::vector<float>>{{1, 4}, {4, 1}, {2, 5}, {5, 2}}));
}

TEST(OperandMutation, PutsTheWantedTextWhereTheActualOneWas) {
  const auto items = [](std::string_view text) { return Items(text.begin(), text.end()); };
  Random random(1);
  std::vector<Items> results;
  for (int round = 0; round < 20; ++round) {
    generator::Test test{
        {.kind = Statement::Kind::Text, .items = std::make_shared<const Items>(items("a=old;"))}};
    ASSERT_TRUE(apply_operands(test, OperandKind::Text, {.actual = u"old", .wanted = u"new"}, random));
    results.push_back(*test[0].items);
  }
  EXPECT_THAT(results, ::testing::Contains(items("a=new;")));
}

TEST(Extremes, AreTextsWithHalfACharacter) {
  const auto is_odd = [](Items letters) { return is_extreme(text_statement(nullptr, std::move(letters))); };
  EXPECT_FALSE(is_odd({'a', 0xd83d, 0xde00}));
  EXPECT_TRUE(is_odd({0xd83d, 0xd83d}));
  EXPECT_TRUE(is_odd({0xde00, 0xd83d}));
  EXPECT_TRUE(is_odd({0xd83d, 'a', 0xde00}));
}

std::string with_number_replaced(std::string_view text, std::int64_t from, std::int64_t to) {
  Random random(1);
  generator::Test test{text_statement(nullptr, text)};
  if (!replace_encoded_number(test, from, to, random)) return "not found";
  return {test[0].items->begin(), test[0].items->end()};
}

TEST(EncodedNumbers, KeepsTheBaseAndTheCaseOfDigits) {
  EXPECT_EQ(with_number_replaced("id=417;", 417, 982), "id=982;");
  EXPECT_EQ(with_number_replaced("$GP*4F", 0x4f, 0xa1), "$GP*A1");
  EXPECT_EQ(with_number_replaced("#c0ffee", 0xc0ffee, 0xdecade), "#decade");
  EXPECT_EQ(with_number_replaced("id=417;", 555, 982), "not found");
}

RC_GTEST_PROP(EncodedNumbers, ChangesOnlyTheNumberInAText, (std::uint32_t from, std::uint32_t to)) {
  const std::string result = with_number_replaced("<" + std::to_string(from) + ">", from, to);
  RC_ASSERT(result.front() == '<');
  RC_ASSERT(result.back() == '>');
  // A single digit is also a hexadecimal number.
  RC_ASSERT(std::stoull(result.substr(1), nullptr, 16) == to || std::stoull(result.substr(1)) == to);
}

}  // namespace
}  // namespace joulegate::generator

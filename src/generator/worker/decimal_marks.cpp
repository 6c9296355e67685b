#include "generator/worker/decimal_marks.hpp"

#include <algorithm>

#include "javasource/tokens.hpp"

namespace joulegate::generator {
namespace {

constexpr std::string_view comma_to_point = ".replace(',', '.')";

bool has_mark_between_digits(std::string_view text) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    if ((text[i] == '.' || text[i] == ',') && is_digit(text[i - 1]) && is_digit(text[i + 1])) return true;
  }
  return false;
}

}  // namespace

bool accept_either_decimal_mark(Step& step) {
  const std::vector<javasource::Token> tokens = javasource::tokenize(step.text);
  const auto is_end = [](const javasource::Token& token) { return token.is(";"); };
  if (tokens.size() < 7 || !tokens[0].is("assertEquals") || !tokens[2].text.starts_with('"') ||
      !tokens[3].is(",") || tokens[4].is("(") || std::ranges::count_if(tokens, is_end) != 1 ||
      !has_mark_between_digits(tokens[2].text) || step.text.find(comma_to_point) != std::string::npos)
    return false;
  if (step.text.ends_with(".getMessage());")) return false;  // such a test could not be read back
  const auto expected = step.text.begin() + (tokens[2].text.data() - step.text.data());
  std::replace(expected, expected + std::ssize(tokens[2].text), ',', '.');
  step.text.insert(step.text.rfind(')'), comma_to_point);
  return true;
}

}  // namespace joulegate::generator

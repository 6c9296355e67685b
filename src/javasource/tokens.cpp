#include "javasource/tokens.hpp"

#include <algorithm>
#include <cctype>

namespace joulegate::javasource {
namespace {

bool is_word_part(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || letter == '_' || letter == '$' || letter == '\\' || byte > 127;
}

std::size_t literal_length(std::string_view rest) {
  const std::string_view quote = rest.substr(0, rest.starts_with(R"(""")") ? 3 : 1);
  std::size_t at = quote.size();
  while (at < rest.size() && !rest.substr(at).starts_with(quote) && (quote.size() == 3 || rest[at] != '\n')) {
    at += rest[at] == '\\' ? 2 : 1;
  }
  return std::min(at + quote.size(), rest.size());
}

std::size_t number_length(std::string_view rest) {
  std::size_t at = 1;
  while (at < rest.size() &&
         (is_word_part(rest[at]) || rest[at] == '.' ||
          ((rest[at] == '-' || rest[at] == '+') && (rest[at - 1] == 'e' || rest[at - 1] == 'E')))) {
    ++at;
  }
  return at;
}

Token first_token(std::string_view rest) {
  using TokenKind = Token::Kind;
  if (rest.starts_with("//")) return {TokenKind::Comment, rest.substr(0, rest.find_first_of("\r\n"))};
  if (rest.starts_with("/*"))
    return {TokenKind::Comment, rest.substr(0, std::min(rest.find("*/", 2), rest.size()) + 2)};
  if (rest[0] == '"' || rest[0] == '\'') return {TokenKind::Literal, rest.substr(0, literal_length(rest))};
  if (rest[0] >= '0' && rest[0] <= '9') return {TokenKind::Number, rest.substr(0, number_length(rest))};
  if (!is_word_part(rest[0])) return {TokenKind::Sign, rest.substr(0, 1)};
  return {TokenKind::Word, rest.substr(0, std::ranges::find_if_not(rest, is_word_part) - rest.begin())};
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  while (!source.empty()) {
    const bool is_space = std::isspace(static_cast<unsigned char>(source[0])) != 0;
    source.remove_prefix(is_space ? 1 : tokens.emplace_back(first_token(source)).text.size());
  }
  return tokens;
}

}  // namespace joulegate::javasource

#include "generator/junit/suppression.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/junit/java_tree.hpp"
#include "support/text.hpp"

namespace joulegate::generator {

std::string suppression_of(const std::set<std::string>& warnings) {
  const std::string list = '"' + join(warnings, "\", \"") + '"';
  return fmt::format("@SuppressWarnings({})", warnings.size() > 1 ? "{" + list + "}" : list);
}

std::string with_suppressed(std::string_view test, std::set<std::string> warnings) {
  std::string text(test);
  const std::vector<Token> tokens = javasource::tokenize(test);
  const auto offset = [&](const Token& token) {
    return static_cast<std::size_t>(token.text.begin() - test.begin());
  };
  const auto first = std::ranges::find(tokens, "@", &Token::text);
  if (warnings.empty() || first == tokens.end()) return text;
  const auto name = std::ranges::find(first, tokens.end(), "SuppressWarnings", &Token::text);
  const auto close = std::ranges::find(name, tokens.end(), ")", &Token::text);
  if (close == tokens.end()) {
    const std::size_t start = offset(*first);
    const std::size_t line = test.find_last_not_of(" \t", start - 1) + 1;
    return text.insert(start, suppression_of(warnings) +
                                  (text.find('\r') != std::string::npos ? "\r\n" : "\n") +
                                  text.substr(line, start - line));
  }
  for (auto token = name; token != close; ++token) {
    if (token->kind == Token::Kind::Literal) warnings.emplace(token->text.substr(1, token->text.size() - 2));
  }
  const std::size_t start = offset(*(name - 1));
  return text.replace(start, offset(*close) + 1 - start, suppression_of(warnings));
}

}  // namespace joulegate::generator

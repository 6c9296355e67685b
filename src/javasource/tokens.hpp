// Java source as words, signs and literals.
#pragma once

#include <string_view>
#include <vector>

namespace joulegate::javasource {

struct Token {
  enum class Kind { Word, Number, Literal, Sign, Comment };

  Kind kind = Kind::Sign;
  std::string_view text;  // a view into the source

  bool is(std::string_view other) const { return text == other; }
};

// Takes any text. A sign is one character.
std::vector<Token> tokenize(std::string_view source);

}  // namespace joulegate::javasource

// The reverse of literals.hpp.
#pragma once

#include <optional>

#include "javasource/literals.hpp"

namespace joulegate::javasource {

struct Literal {
  char sort = 'L';  // 'L' for a string
  Items items;      // one for a number
};

// Also takes the constants that stand for numbers, such as "Double.NaN".
std::optional<Literal> read_literal(std::string_view text);
// A name with its Unicode escapes resolved, as a class file has it.
std::string name_from_source(std::string_view name);

}  // namespace joulegate::javasource

// Writes a pattern as Java statements, with n for its size.
#pragma once

#include "generator/costs/pattern.hpp"
#include "generator/junit/expression_writer.hpp"

namespace joulegate::generator {

struct PatternCode {
  std::vector<std::string> preparation;  // lines
  std::vector<std::string> call;         // of the last step
  std::vector<std::string> grown;        // what grows, in words
};

enum class Reader : bool { Person, Compiler };

// It may call repeated() and numbered(), and for a compiler keep() and Fake: see reproducer.cpp.
PatternCode write_pattern(Pattern pattern, Operations& operations, TypeNames& names, Reader reader);

}  // namespace joulegate::generator

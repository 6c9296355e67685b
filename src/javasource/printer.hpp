// Turns trees into Java source. It breaks lines only between the parts of a block.
#pragma once

#include "javasource/tree.hpp"

namespace joulegate::javasource {

std::string print(const TypeSyntax& type);
std::string print(const Expression& expression);
// Without its semicolon.
std::string print(const StatementSyntax& statement);
std::string print(const TrySyntax& attempt);

}  // namespace joulegate::javasource

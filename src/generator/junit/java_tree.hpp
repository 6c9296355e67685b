// The parts of a Java tree, under the short names that this folder uses all the time.
#pragma once

#include "javasource/syntax.hpp"

namespace joulegate::generator {

using javasource::Expression;
using javasource::StatementSyntax;
using javasource::TestSyntax;
using javasource::Token;
using javasource::TypeSyntax;

}  // namespace joulegate::generator

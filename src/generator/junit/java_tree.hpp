// The parts of a Java tree, under the short names that this folder uses all the time.
#pragma once

#include "javasource/assertions.hpp"
#include "javasource/parser.hpp"
#include "javasource/tokens.hpp"

namespace joulegate::generator {

using javasource::AssertionSyntax;
using javasource::Claim;
using javasource::Expression;
using javasource::StatementSyntax;
using javasource::TestSyntax;
using javasource::Token;
using javasource::TypeSyntax;

}  // namespace joulegate::generator

// Chooses how a recorded value is asserted.
#pragma once

#include "generator/junit/expression_writer.hpp"

namespace joulegate::generator {

// `actual` is what the assertion's check looks at.
AssertionSyntax write_assertion(const Assertion& assertion, Expression actual, ExpressionWriter& writer);

// The same assertion for a locale with a decimal comma; nothing unless it expects a text such as "1.5".
std::optional<AssertionSyntax> with_any_decimal_mark(AssertionSyntax assertion);

}  // namespace joulegate::generator

// Expected values as Java expressions, and back.
#pragma once

#include "generator/junit/expression_reader.hpp"
#include "generator/junit/expression_writer.hpp"

namespace joulegate::generator {

// Whether a test can state the value.
bool is_writable(const Value& value, Operations& operations);

// The value must be writable. A box is left to the compiler. `type` is what an array is declared as.
Expression write_value(const Value& value, ExpressionWriter& writer, const Type* type = nullptr);

// Throws Unresolved.
Value read_value(const Expression& expression, ExpressionReader& reader);

// A factory of the JDK with literal inputs as a person writes it: a date by its year, month and day, say.
std::optional<Expression> readable_factory_call(const Test& test, const Statement& call,
                                                ExpressionWriter& writer);

}  // namespace joulegate::generator

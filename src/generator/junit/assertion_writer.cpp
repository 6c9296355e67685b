#include "generator/junit/assertion_writer.hpp"

#include <algorithm>

#include "generator/junit/value_syntax.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

bool has_mark_between_digits(std::string_view text) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    if ((text[i] == '.' || text[i] == ',') && is_digit(text[i - 1]) && is_digit(text[i + 1])) return true;
  }
  return false;
}

std::optional<Expression> tolerance_for(const Value& value) {
  if (!is_floating(value.sort)) return std::nullopt;
  return javasource::literal(javasource::tolerance_literal(value.sort, value.items));
}

}  // namespace

AssertionSyntax write_assertion(const Assertion& assertion, Expression actual, ExpressionWriter& writer) {
  using javasource::called, javasource::literal;
  Types& types = writer.types();
  const Check& check = assertion.check;
  const Value& value = assertion.value;
  const bool is_untyped = !check.path.empty() && check.path.back()->kind == Operation::Kind::Argument &&
                          !writer.dialect().uses_mockito;
  const Type* type = is_untyped ? types.object() : check.type_in(writer.test());
  const auto as = [&](const Type* needed) {
    return types.is_assignable(type, needed) ? actual : writer.cast(needed, actual);
  };
  const auto item = [&](std::size_t index) { return literal(std::to_string(value.items[index])); };
  const bool is_fluent = writer.dialect().is_fluent();

  using enum Value::Kind;
  switch (value.kind) {
    case Null: return {Claim::Null, actual};
    case Receiver: return {Claim::Same, actual, writer.value(writer.test()[check.subject].inputs()[0])};
    case Same: return {Claim::Same, actual, write_value(value, writer)};
    case Calls: return {Claim::Equal, actual, literal(std::to_string(value.parts.size()))};
    case Number:
      if (value.sort == 'Z') return {value.items[0] != 0 ? Claim::True : Claim::False, actual};
      return {Claim::Equal, actual, write_value(value, writer), tolerance_for(value)};
    case Boxed:
      if (value.sort == 'Z' && type->is("java/lang/Boolean"))
        return {value.items[0] != 0 ? Claim::True : Claim::False, actual};
      // Between a number and its box, assertEquals has two overloads to choose from.
      return {Claim::Equal, actual,
              is_fluent || type == types.object() ? write_value(value, writer)
                                                  : writer.boxed(value.sort, value.items[0])};
    case Numbers:
      return {Claim::EqualItems, as(types.array_of(types.primitive(value.sort))), write_value(value, writer),
              tolerance_for(value)};
    case Array:
      if (is_fluent) return {Claim::Equal, actual, write_value(value, writer, type)};
      return {Claim::EqualItems, as(types.array_of(types.object())), write_value(value, writer, type)};
    case ManyNumbers:
    case ManyObjects:
      if (!type->is_array()) break;
      if (assertion.by_hash && value.items.size() == 2)
        return {Claim::Equal,
                called(writer.class_name(types.named("java/util/Arrays")), "hashCode", {actual}), item(1)};
      return {Claim::Equal, javasource::selected(actual, "length"), item(0)};
    default:
      if (is_writable(value, writer.operations())) return {Claim::Equal, actual, write_value(value, writer)};
  }
  return {Claim::NotNull, actual};
}

std::optional<AssertionSyntax> with_any_decimal_mark(AssertionSyntax assertion) {
  if (assertion.claim != Claim::Equal || !assertion.expected) return std::nullopt;
  std::string& expected = assertion.expected->text;
  // A test that asserts a changed message could not be read back.
  if (!expected.starts_with('"') || !has_mark_between_digits(expected) ||
      assertion.actual.text == "getMessage")
    return std::nullopt;
  std::ranges::replace(expected, ',', '.');
  assertion.actual = javasource::called(std::move(assertion.actual), "replace",
                                        {javasource::literal("','"), javasource::literal("'.'")});
  return assertion;
}

}  // namespace joulegate::generator

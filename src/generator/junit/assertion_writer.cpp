#include "generator/junit/assertion_writer.hpp"

#include <algorithm>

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

AssertionSyntax write_assertion(const Assertion& assertion, Expression subject, const Test& test,
                                ExpressionWriter& writer, Operations& operations) {
  using javasource::called, javasource::literal;
  const Statement& statement = test[assertion.check.subject];
  Expression actual = std::move(subject);
  const Type* type = statement.type;
  for (const Operation* observer : {assertion.check.observer, assertion.check.chained}) {
    if (observer == nullptr) continue;
    actual = writer.observed(std::move(actual), *observer);
    type = observer->result;
  }

  Types& types = operations.types();
  const Value& value = assertion.value;
  const auto as = [&](const Type* needed) {
    return types.is_assignable(type, needed) ? actual : writer.cast(needed, actual);
  };
  const auto class_named = [&](const std::string& name) { return writer.class_name(types.named(name)); };
  const auto number = [&] { return literal(javasource::number_literal(value.sort, value.items[0])); };
  const auto text = [&] { return literal(javasource::string_literal(value.items)); };
  const auto item = [&](std::size_t index) { return literal(std::to_string(value.items[index])); };
  using enum Value::Kind;
  switch (value.kind) {
    case Null: return {Claim::Null, actual};
    case Receiver: return {Claim::Same, actual, writer.value(statement.inputs()[0])};
    case Number:
      if (value.sort == 'Z') return {value.items[0] != 0 ? Claim::True : Claim::False, actual};
      return {Claim::Equal, actual, number(), tolerance_for(value)};
    case Boxed:
      return {Claim::Equal, actual,
              called(class_named(std::string(wrapper_class(value.sort))), "valueOf", {number()})};
    case Text: return {Claim::Equal, actual, text()};
    case LongText:
      return {Claim::Equal, called(as(types.string()), assertion.by_hash ? "hashCode" : "length"),
              item(assertion.by_hash ? 1 : 0)};
    case Constant:
      if (!operations.can_name(types.named(value.class_name))) break;
      return {Claim::Equal, actual,
              javasource::selected(class_named(value.class_name), javasource::ascii_name(value.constant))};
    case Numbers:
      return {Claim::EqualItems, as(types.array_of(types.primitive(value.sort))),
              literal(javasource::array_literal(value.sort, value.items)), tolerance_for(value)};
    case Objects:
      return {Claim::Equal,
              called(class_named("java/util/Arrays"), "deepToString", {as(types.array_of(types.object()))}),
              text()};
    case ManyNumbers:
    case ManyObjects:
      if (!type->is_array()) break;
      if (assertion.by_hash && value.items.size() == 2)
        return {Claim::Equal, called(class_named("java/util/Arrays"), "hashCode", {actual}), item(1)};
      return {Claim::Equal, javasource::selected(actual, "length"), item(0)};
    default: break;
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

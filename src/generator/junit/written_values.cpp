#include "generator/junit/written_values.hpp"

#include <algorithm>

#include "generator/junit/names.hpp"
#include "javasource/literal_reader.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

std::optional<Value> written_literal(const std::string& text) {
  if (text == "null") return Value{Value::Kind::Null};
  const std::optional<javasource::Literal> literal = javasource::read_literal(text);
  if (!literal) return std::nullopt;
  if (literal->sort == 'L') return Value{Value::Kind::Text, 0, literal->items};
  return Value{Value::Kind::Number, literal->sort, literal->items};
}

std::optional<Value> written_numbers(const Expression& array) {
  constexpr std::int64_t longest = 100'000;
  const char sort = array.type.dimensions == 1 ? primitive_sort(array.type.name) : '\0';
  const std::optional<javasource::Literal> size =
      javasource::read_literal(array.text.empty() ? "0" : array.text);
  if (sort == 0 || !size || size->sort != 'I' || size->items[0] > longest) return std::nullopt;
  Value numbers{Value::Kind::Numbers, sort, Items(size->items[0])};
  for (const Expression& part : array.parts) {
    const std::optional<Value> item = written_value(part);
    if (!item || item->kind != Value::Kind::Number) return std::nullopt;
    numbers.items.push_back(item->items[0]);
  }
  return numbers;
}

std::optional<Value> written_conversion(const Expression& call) {
  std::optional<Value> value = written_value(call.parts.back());
  if (value && value->kind == Value::Kind::Text && call.text == "toCharArray")
    return Value{Value::Kind::Numbers, 'C', value->items};
  if (!value || value->kind != Value::Kind::Number || call.text != "valueOf" ||
      call.parts[0].text != simple_name(wrapper_class(value->sort))) {
    return std::nullopt;
  }
  value->kind = Value::Kind::Boxed;
  return value;
}

}  // namespace

const Expression& without_casts(const Expression& expression) {
  return expression.kind == Expression::Kind::Cast ? without_casts(expression.parts[0]) : expression;
}

char primitive_sort(std::string_view type_name) {
  constexpr std::string_view sorts = "ZBCSIJFD";
  const auto* found = std::ranges::find(sorts, type_name, javasource::primitive_name);
  return found != sorts.end() ? *found : '\0';
}

std::string written_class(const TypeSyntax& type) {
  return simple_name(javasource::name_from_source(type.name.substr(type.name.rfind('.') + 1)));
}

std::string written_noun(const TypeSyntax& type) {
  std::string noun = lower_first(camel_case(written_class(type)));
  for (int i = 0; i < type.dimensions; ++i) noun += noun.ends_with('s') ? "Array" : "s";
  return noun;
}

std::optional<Value> implied_value(Claim claim) {
  switch (claim) {
    case Claim::True: return Value{Value::Kind::Number, 'Z', {1}};
    case Claim::False: return Value{Value::Kind::Number, 'Z', {0}};
    case Claim::Null: return Value{Value::Kind::Null};
    case Claim::NotNull: return Value{Value::Kind::Object};
    case Claim::Same: return Value{Value::Kind::Receiver};
    default: return std::nullopt;
  }
}

std::optional<Value> written_value(const Expression& expression) {
  switch (expression.kind) {
    case Expression::Kind::Literal: return written_literal(expression.text);
    case Expression::Kind::NewArray: return written_numbers(expression);
    case Expression::Kind::Call: return written_conversion(expression);
    case Expression::Kind::Select:
      return written_literal(expression.parts[0].text + "." + expression.text)
          .value_or(Value{.kind = Value::Kind::Constant,
                          .constant = javasource::name_from_source(expression.text)});
    case Expression::Kind::Cast: break;
    default: return std::nullopt;
  }
  std::optional<Value> value = written_value(expression.parts[0]);
  const char sort = primitive_sort(expression.type.name);
  if (value && value->kind == Value::Kind::Number && sort != 0) value->sort = sort;
  return value;
}

}  // namespace joulegate::generator

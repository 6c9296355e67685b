#include "generator/junit/value_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "generator/junit/written_values.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

// Empty for a constructor.
std::string_view parser_of(std::string_view class_name) {
  if (class_name.starts_with("java/math/")) return "";
  return class_name == "java/util/UUID" ? "fromString" : class_name == "java/net/URI" ? "create" : "parse";
}

bool has_null_part(const Value& value) {
  return std::ranges::count(value.parts, Value::Kind::Null, &Value::kind) > 0;
}

Expression parsed_from(const std::string& class_name, const Items& text, ExpressionWriter& writer) {
  const Type* type = writer.types().named(class_name);
  const Expression argument = javasource::literal(javasource::string_literal(text));
  const std::string parser(parser_of(class_name));
  return parser.empty() ? Expression{Expression::Kind::New, "", writer.type(type), {argument}}
                        : javasource::called(writer.class_name(type), parser, {argument});
}

Expression write_container(const Value& value, ExpressionWriter& writer) {
  using enum Value::Kind;
  std::vector<Expression> parts;
  parts.reserve(value.parts.size());
  for (const Value& part : value.parts) parts.push_back(write_value(part, writer));
  const auto call = [&](const std::string& owner, const std::string& method) {
    return javasource::called(writer.class_name(writer.types().named("java/util/" + owner)), method, parts);
  };
  if (value.kind == Optional) return call("Optional", parts.empty() ? "empty" : "of");
  const std::string name = value.kind == List ? "List" : value.kind == Set ? "Set" : "Map";
  if (writer.toolkit().has_java(9) && !has_null_part(value)) return call(name, "of");
  if (parts.empty()) return call("Collections", "empty" + name);
  if (parts.size() == 1 || value.kind == Map)
    return call("Collections", value.kind == Set ? "singleton" : "singleton" + name);
  if (value.kind == List) return call("Arrays", "asList");
  TypeSyntax set = writer.type(writer.types().named("java/util/HashSet"));
  set.has_diamond = true;
  return {Expression::Kind::New, "", std::move(set), {call("Arrays", "asList")}};
}

Value read_parts(Value::Kind kind, std::span<const Expression> parts, ExpressionReader& reader) {
  Value value{kind};
  for (const Expression& part : parts) {
    Value& added = value.parts.emplace_back(read_value(part, reader));
    if (added.kind == Value::Kind::Number) added.kind = Value::Kind::Boxed;
  }
  sort_parts(value);
  return value;
}

std::optional<Value> read_made_value(const Expression& expression, ExpressionReader& reader) {
  using enum Value::Kind;
  const bool is_new = expression.kind == Expression::Kind::New;
  const Type* owner = is_new ? reader.type_of(expression.type) : reader.class_named_by(expression.parts[0]);
  if (owner == nullptr) return std::nullopt;
  const auto arguments = std::span(expression.parts).subspan(is_new ? 0 : 1);
  const std::string& method = expression.text;
  if (is_new && owner->is("java/util/HashSet") && arguments.size() == 1) {
    Value set{.kind = Set, .parts = read_value(arguments[0], reader).parts};
    sort_parts(set);
    return set;
  }
  if (owner->name.starts_with("java/util/") && !owner->is("java/util/UUID")) {
    const auto makes = [&](const char* name) {
      return owner->name.ends_with(name) || method.ends_with(name);
    };
    return read_parts(makes("Optional") ? Optional
                      : makes("List")   ? List
                      : makes("Map")    ? Map
                                        : Set,
                      arguments, reader);
  }
  if (method != parser_of(owner->name) || arguments.size() != 1) return std::nullopt;
  return Value{Parsed, 0, read_value(arguments[0], reader).items, owner->name};
}

}  // namespace

bool is_writable(const Value& value, Operations& operations) {
  using enum Value::Kind;
  if (!value.is_definite() || value.kind == Calls) return false;
  if ((value.kind == Constant || value.kind == Class) &&
      !operations.can_name(operations.types().named(value.class_name)))
    return false;
  if (value.kind == Map && value.parts.size() > 2 &&
      (!operations.toolkit().has_java(9) || has_null_part(value)))
    return false;
  return std::ranges::all_of(value.parts, [&](const Value& part) { return is_writable(part, operations); });
}

Expression write_value(const Value& value, ExpressionWriter& writer, const Type* type) {
  using enum Value::Kind;
  using javasource::literal;
  Types& types = writer.types();
  switch (value.kind) {
    case Null: return literal("null");
    case Number:
    case Boxed: return literal(javasource::number_literal(value.sort, value.items[0]));
    case Text: return literal(javasource::string_literal(value.items));
    case Parsed: return parsed_from(value.class_name, value.items, writer);
    case Constant:
      return javasource::selected(writer.class_name(types.named(value.class_name)),
                                  javasource::ascii_name(value.constant));
    case Class: return javasource::class_literal(writer.type(types.named(value.class_name)));
    case Numbers: return literal(javasource::array_literal(value.sort, value.items));
    case Same:
      return value.items.empty() ? javasource::named(javasource::ascii_name(value.constant))
                                 : writer.value(static_cast<int>(value.items[0]));
    case Array: break;
    default: return write_container(value, writer);
  }
  const bool is_of_texts = type != nullptr && type->is_array() && type->element() == types.string();
  Expression array{.kind = Expression::Kind::NewArray,
                   .type = writer.type(is_of_texts ? type : types.array_of(types.object()))};
  for (const Value& part : value.parts) array.parts.push_back(write_value(part, writer));
  return array;
}

Value read_value(const Expression& expression, ExpressionReader& reader) {
  using Syntax = Expression::Kind;
  const Expression& bare = without_casts(expression);
  if (bare.kind == Syntax::Name) {
    if (reader.variable(bare) >= 0) return {Value::Kind::Same, 0, {reader.variable(bare)}};
    if (const Operation* field = reader.field_named(bare))
      return {.kind = Value::Kind::Same, .constant = field->name};
  }
  if (bare.kind == Syntax::ClassLiteral)
    return {.kind = Value::Kind::Class, .class_name = reader.type_of(bare.type)->name};
  std::optional<Value> value = written_value(expression);
  if (value && value->kind == Value::Kind::Constant) {
    const Type* owner = reader.class_named_by(bare.parts[0]);
    if (owner == nullptr || reader.observer(owner, bare) == nullptr) throw Unresolved(bare.text + " is gone");
    value->class_name = owner->name;
  }
  if (!value && bare.kind == Syntax::NewArray) value = read_parts(Value::Kind::Array, bare.parts, reader);
  if (!value && (bare.kind == Syntax::New || bare.kind == Syntax::Call))
    value = read_made_value(bare, reader);
  if (!value) throw Unresolved("it expects a value that joulegate does not write");
  return *value;
}

std::optional<Expression> readable_factory_call(const Test& test, const Statement& call,
                                                ExpressionWriter& writer) {
  using namespace std::chrono;
  constexpr std::int64_t day = 86'400, last_day = 2'932'896, most_decimals = 8;
  const auto is_written_number = [&](int input) {
    return test[input].kind == Statement::Kind::Number &&
           writer.value(input).kind == Expression::Kind::Literal;
  };
  if (call.input_count == 0 || !std::ranges::all_of(call.inputs(), is_written_number)) return std::nullopt;
  const std::int64_t first = test[call.inputs()[0]].bits;
  const std::string& owner = call.operation->owner->name;
  const std::string& method = call.operation->member->name;
  const auto from = [&](const std::string& text) {
    return parsed_from(owner, {text.begin(), text.end()}, writer);
  };
  const auto date = [](std::int64_t number) {
    const year_month_day it{sys_days(days(number))};
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(it.year()), static_cast<unsigned>(it.month()),
                       static_cast<unsigned>(it.day()));
  };
  const auto time = [](std::int64_t second) {
    return fmt::format("{:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60);
  };
  if (owner == "java/math/BigDecimal" && call.input_count == 2) {
    const std::int64_t scale = test[call.inputs()[1]].bits;
    if (scale < 0 || scale > most_decimals || first == INT64_MIN) return std::nullopt;
    std::string digits = fmt::format("{:0{}}", std::abs(first), scale + 1);
    if (scale > 0) digits.insert(digits.size() - scale, ".");
    return from((first < 0 ? "-" : "") + digits);
  }
  if (first < 0 || !owner.starts_with("java/time/")) return std::nullopt;
  if (method == "ofEpochDay" && first <= last_day) return from(date(first));
  if (method == "ofSecondOfDay" && first < day) return from(time(first));
  if (method == "ofEpochSecond" && first / day <= last_day)
    return from(fmt::format("{}T{}Z", date(first / day), time(first % day)));
  return std::nullopt;
}

}  // namespace joulegate::generator

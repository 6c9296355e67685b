#include "generator/suite/wording.hpp"

#include <fmt/core.h>

#include "generator/junit/names.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {

namespace {

std::string parts_text(const Value& value) {
  std::string text;
  for (std::size_t i = 0; i < value.parts.size(); ++i)
    text += (i == 0                                         ? ""
             : value.kind == Value::Kind::Map && i % 2 == 1 ? " = "
                                                            : ", ") +
            value_text(value.parts[i]);
  return text;
}

std::string calls_text(const Value& calls) {
  if (calls.parts.size() != 1)
    return calls.parts.empty() ? "no call" : fmt::format("{} calls", calls.parts.size());
  return calls.parts[0].parts.empty() ? "one call" : "one call with " + parts_text(calls.parts[0]);
}

}  // namespace

std::string value_text(const Value& value) {
  switch (value.kind) {
    case Value::Kind::Null: return "null";
    case Value::Kind::Number:
    case Value::Kind::Boxed: return javasource::number_literal(value.sort, value.items[0], true);
    case Value::Kind::Text: return javasource::string_literal(value.items);
    case Value::Kind::Parsed: return {value.items.begin(), value.items.end()};
    case Value::Kind::Class: return simple_name(value.class_name) + ".class";
    case Value::Kind::Same:
      return value.items.empty() ? value.constant : fmt::format("the test's object {}", value.items[0] + 1);
    case Value::Kind::Array:
    case Value::Kind::List:
    case Value::Kind::Set:
    case Value::Kind::Map: return "[" + parts_text(value) + "]";
    case Value::Kind::Optional:
      return value.parts.empty() ? "Optional.empty()" : "Optional.of(" + parts_text(value) + ")";
    case Value::Kind::Calls: return calls_text(value);
    case Value::Kind::Constant: return simple_name(value.class_name) + "." + value.constant;
    case Value::Kind::Numbers: return javasource::array_literal(value.sort, value.items);
    case Value::Kind::ManyNumbers:
      return fmt::format("{} elements with the hash {}", value.items[0], value.items[1]);
    case Value::Kind::ManyObjects: return fmt::format("{} elements", value.items[0]);
    case Value::Kind::Receiver: return "the same object";
    case Value::Kind::Object: return "an object";
    default: return "a value that varies";
  }
}

std::string throws_text(std::string_view exception) { return "throws " + simple_name(exception); }

}  // namespace joulegate::generator

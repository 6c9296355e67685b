#include "generator/suite/wording.hpp"

#include <fmt/core.h>

#include "generator/junit/names.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {

std::string value_text(const Value& value) {
  switch (value.kind) {
    case Value::Kind::Null: return "null";
    case Value::Kind::Number:
    case Value::Kind::Boxed: return javasource::number_literal(value.sort, value.items[0], true);
    case Value::Kind::Text:
    case Value::Kind::Objects: return javasource::string_literal(value.items);
    case Value::Kind::LongText:
      return fmt::format("{} characters with the hash {}", value.items[0], value.items[1]);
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

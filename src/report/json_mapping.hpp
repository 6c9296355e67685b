// Writes and reads a value by one list of its fields, `map_fields(io, value)`. In such a list, a path such as
// "energy.change" leads through nested objects.
#pragma once

#include <map>
#include <optional>

#include "report/json_field.hpp"
#include "support/text.hpp"

namespace joulegate::report {

template <typename Value>
concept Text = std::is_convertible_v<Value, std::string>;
template <typename Value>
concept Optional = requires(Value value) { value.has_value(); };
template <typename Value>
concept Map = requires { typename Value::mapped_type; };

class JsonWriter {
 public:
  using Json = nlohmann::ordered_json;
  static constexpr bool is_reading = false;

  explicit JsonWriter(Json& object) : object_(object) {}

  void operator()(std::string_view path, const auto& value) { at(path) = json_of(value); }
  // Left out if it is empty, zero or false.
  template <typename Value>
  void if_set(std::string_view path, const Value& value) {
    if constexpr (requires { value.empty(); }) {
      if (!value.empty()) (*this)(path, value);
    } else if (value) {
      (*this)(path, value);
    }
  }
  // For users only: it follows from other fields, or the comment does not show it.
  void write_only(std::string_view path, const auto& value) { (*this)(path, value); }
  // Whether there is such a field: in writing `is_wanted` decides, and in reading the file.
  static bool has(std::string_view /*path*/, bool is_wanted) { return is_wanted; }
  static void require(bool /*holds*/, std::string_view /*path*/, const char* /*expected*/) {}

  template <typename Value>
  static Json json_of(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return name_of(value);
    } else if constexpr (std::is_arithmetic_v<Value> || Text<Value>) {
      return value;
    } else if constexpr (Optional<Value>) {
      return value ? json_of(*value) : Json();
    } else if constexpr (Map<Value>) {
      Json members = Json::object();
      for (const auto& [key, member] : value) members[key] = json_of(member);
      return members;
    } else if constexpr (std::ranges::range<Value>) {
      Json items = Json::array();
      for (const auto& item : value) items.push_back(json_of(item));
      return items;
    } else {
      Json object = Json::object();
      JsonWriter writer(object);
      map_fields(writer, const_cast<Value&>(value));  // the list serves reading too
      return object;
    }
  }

 private:
  Json& at(std::string_view path) {
    Json* place = &object_;
    for (const std::string& key : split(path, '.')) place = &(*place)[key];
    return *place;
  }

  Json& object_;
};

// Throws BadField.
class JsonReader {
 public:
  static constexpr bool is_reading = true;

  explicit JsonReader(Field object) : object_(std::move(object)) {}

  void operator()(std::string_view path, auto& value) const { read(at(path), value); }
  void if_set(std::string_view path, auto& value) const {
    if (const Field field = at(path)) read(field, value);
  }
  static void write_only(std::string_view /*path*/, const auto& /*value*/) {}
  bool has(std::string_view path, bool /*is_wanted*/) const { return static_cast<bool>(at(path)); }
  void require(bool holds, std::string_view path, const char* expected) const {
    if (!holds) at(path).reject(expected);
  }

  template <typename Value>
  static void read(const Field& field, Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = field.one_of<Value>();
    } else if constexpr (std::is_same_v<Value, bool>) {
      value = field.is_true();
    } else if constexpr (std::is_same_v<Value, double>) {
      value = field.amount();
    } else if constexpr (std::is_same_v<Value, int>) {
      value = field.count();
    } else if constexpr (std::is_integral_v<Value>) {
      value = field.whole();
    } else if constexpr (Text<Value>) {
      value = field.text();
    } else if constexpr (Optional<Value>) {
      if (field) read(field, value.emplace(typename Value::value_type{}));
    } else if constexpr (Map<Value>) {
      for (const auto& [key, member] : field.members()) read(member, value[key]);
    } else if constexpr (std::ranges::range<Value>) {
      value.clear();
      for (const Field& item : field.items()) read(item, value.emplace_back());
    } else {
      JsonReader reader(field);
      map_fields(reader, value);
    }
  }

 private:
  Field at(std::string_view path) const {
    Field place = object_;
    for (const std::string& key : split(path, '.')) place = place[key];
    return place;
  }

  Field object_;
};

}  // namespace joulegate::report

// Values from JSON whose shape is not to be relied on. For this layer only.
#pragma once

#include <nlohmann/json.hpp>

namespace joulegate::forge {

using Json = nlohmann::json;

// Empty unless there is a string at `pointer`.
inline std::string text_at(const Json& value, const char* pointer) {
  const Json::json_pointer path(pointer);
  return value.contains(path) && value.at(path).is_string() ? value.at(path).get<std::string>() : "";
}

// 0 unless there is a whole number at `pointer`.
inline std::int64_t number_at(const Json& value, const char* pointer) {
  const Json::json_pointer path(pointer);
  return value.contains(path) && value.at(path).is_number_integer() ? value.at(path).get<std::int64_t>() : 0;
}

}  // namespace joulegate::forge

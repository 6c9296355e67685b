// Values as JSON, for the files of this layer. Reading throws nlohmann::json::exception.
#pragma once

#include <nlohmann/json.hpp>

#include "model/counts.hpp"
#include "model/generation.hpp"
#include "model/words.hpp"
#include "report/words.hpp"

namespace joulegate::nightly {

using Json = nlohmann::json;

// Each byte is one character, as a source file need not be UTF-8.
Json bytes_json(std::string_view bytes);
std::string read_bytes(const Json& json);

Json counts_json(Counts counts);
Counts read_counts(const Json& json);

Json call_json(CostlyCall call);
CostlyCall read_call(const Json& json);

// Without its curve, seeds and differences.
Json result_json(ClassResult result);
ClassResult read_result(const Json& json);

// From its number.
template <typename Enum>
Enum read_enum(const Json& json) {
  using joulegate::name_of, report::name_of;
  const auto value = json.get<std::uint8_t>();
  if (name_of(static_cast<Enum>(value)).empty()) throw Json::other_error::create(0, "unknown value", &json);
  return static_cast<Enum>(value);
}

// With secrets masked.
std::string dump(Json json);

}  // namespace joulegate::nightly

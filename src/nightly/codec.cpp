#include "nightly/codec.hpp"

#include "report/json_values.hpp"
#include "support/secrets.hpp"

namespace joulegate::nightly {
namespace {

void map_result(auto& io, ClassResult& result) {
  io("name", result.name);
  report::map_figures(io, result);
  io("removes_suite", result.removes_suite);
  io("is_exhausted", result.is_exhausted);
}

Json written(const auto& map) {
  report::JsonWriter::Json json;
  report::JsonWriter writer(json);
  map(writer);
  return json;
}

void read_with(const Json& json, const auto& map) try {
  const report::JsonReader reader((report::Field(&json)));
  map(reader);
} catch (const report::BadField& problem) {
  throw Json::other_error::create(0, problem.what(), &json);
}

}  // namespace

Json bytes_json(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80) text += static_cast<char>(0xc0 | byte >> 6);
    text += static_cast<char>(byte & (byte >= 0x80 ? 0xbf : 0x7f));
  }
  return text;
}

std::string read_bytes(const Json& json) {
  std::string bytes;
  unsigned high = 0;
  for (const unsigned char unit : json.get_ref<const std::string&>()) {
    if (unit >= 0xc0) {
      high = unit << 6;
    } else {
      bytes += static_cast<char>(unit < 0x80 ? unit : high | (unit & 0x3f));
    }
  }
  return bytes;
}

Json counts_json(Counts counts) {
  return written([&](auto& io) { report::map_counts(io, counts); });
}

Counts read_counts(const Json& json) {
  Counts counts;
  read_with(json, [&](auto& io) { report::map_counts(io, counts); });
  return counts;
}

Json call_json(CostlyCall call) {
  Json json = written([&](auto& io) { report::map_fields(io, call); });
  json["source"] = own_secrets().mask(call.source);
  return json;
}

CostlyCall read_call(const Json& json) {
  CostlyCall call{.source = json.at("source")};
  read_with(json, [&](auto& io) { report::map_fields(io, call); });
  return call;
}

Json result_json(ClassResult result) {
  Json json = written([&](auto& io) { map_result(io, result); });
  json["status"] = result.status;
  json["source"] = bytes_json(result.source);
  json["repairs"] = Json::array();
  for (const Repair& each : result.repairs)
    json["repairs"].push_back({each.test, each.call, each.was, each.now, each.replacement});
  return json;
}

ClassResult read_result(const Json& json) {
  ClassResult result{.status = read_enum<ClassStatus>(json.at("status")),
                     .source = read_bytes(json.at("source"))};
  read_with(json, [&](auto& io) { map_result(io, result); });
  for (const Json& each : json.at("repairs"))
    result.repairs.push_back({each.at(0), each.at(1), each.at(2), each.at(3), each.at(4)});
  return result;
}

std::string dump(Json json) {
  // Files and identifiers are read back, and the journal's pages have been through here.
  own_secrets().mask_json(
      json, {"source", "old", "new", "path", "deleted_tests", "known_tests", "journal", "project", "module",
             "class", "name", "commit", "split", "fingerprint", "basis", "plan", "night", "date", "meter"});
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace joulegate::nightly

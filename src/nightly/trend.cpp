#include "nightly/trend.hpp"

#include <fmt/chrono.h>

#include "model/words.hpp"
#include "nightly/codec.hpp"
#include "support/text.hpp"

namespace joulegate::nightly {
namespace {

constexpr int history_format = 1;

std::optional<TrendPoint> read_point(const std::string& line) try {
  const Json json = Json::parse(line);
  if (json.at("format") != history_format) return std::nullopt;
  return TrendPoint{json.at("date"),
                    json.at("commit"),
                    read_counts(json.at("committed")),
                    read_counts(json.at("offered")),
                    json.contains("joules") ? std::optional(json.at("joules").get<double>()) : std::nullopt,
                    json.at("meter") == name_of(MeterKind::Rapl) ? MeterKind::Rapl : MeterKind::Estimate};
} catch (const Json::exception&) {
  return std::nullopt;
}

std::string line_of(const TrendPoint& point) {
  Json json = {{"format", history_format},
               {"date", point.date},
               {"commit", point.commit},
               {"committed", counts_json(point.committed)},
               {"offered", counts_json(point.offered)},
               {"meter", name_of(point.meter)}};
  if (point.joules) json["joules"] = *point.joules;
  return dump(json);
}

}  // namespace

std::vector<TrendPoint> extend_trend(const fs::path& folder, const Night& night, MeterKind meter) {
  const TrendPoint latest{fmt::format("{:%Y-%m-%d}", fmt::gmtime(std::time(nullptr))),
                          night.commit,
                          night.committed,
                          night.offered,
                          night.joules(),
                          meter};
  const fs::path file = folder / "history.jsonl";
  std::vector<TrendPoint> trend;
  std::string lines;
  for (const std::string& line : split(fs::exists(file) ? read_file(file) : "", '\n')) {
    const std::optional<TrendPoint> point = read_point(line);
    if (night.is_whole && point && point->date == latest.date && point->commit == latest.commit) continue;
    lines += line + "\n";
    if (point) trend.push_back(*point);
  }
  if (night.is_whole) write_file(file, lines + line_of(trend.emplace_back(latest)));
  return trend;
}

}  // namespace joulegate::nightly

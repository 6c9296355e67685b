#include "report/json.hpp"

#include "report/json_parts.hpp"
#include "report/json_report.hpp"

namespace joulegate::report {

std::string to_json(const Report& report) {
  nlohmann::ordered_json json = JsonWriter::json_of(report);
  if (report.changes) json["changes"] = changes_json(report);
  if (report.generation && report.job != Job::Changes) put_profile(json, *report.generation);
  if (report.night) put_night(json, *report.night);
  if (report.study) put_study(json, *report.study);
  if (report.test_costs) put_test_costs(json, *report.test_costs);
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace joulegate::report

// The parts of report.json that are never read again. For this layer only.
#pragma once

#include <nlohmann/json.hpp>

#include "report/report.hpp"

namespace joulegate::report {

nlohmann::ordered_json changes_json(const Report& report);

void put_night(nlohmann::ordered_json& json, const Night& night);
void put_study(nlohmann::ordered_json& json, const Study& study);
void put_test_costs(nlohmann::ordered_json& json, const TestCosts& test_costs);
void put_profile(nlohmann::ordered_json& json, const GenerationResult& generation);

}  // namespace joulegate::report

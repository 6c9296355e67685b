#include "config/limit_changes.hpp"

#include <fmt/core.h>

#include <map>

#include "model/words.hpp"
#include "support/text.hpp"

namespace joulegate::config {
namespace {

// Only what is set.
std::map<std::string, std::string> limits_of(const Settings& settings) {
  std::map<std::string, std::string> limits;
  const auto put = [&](const std::string& name, std::optional<double> amount, std::string_view unit) {
    if (amount) limits[name] = fmt::format("{:g}{}", *amount * (unit == "%" ? 100 : 1), unit);
  };
  const GateTable& gate = settings.gate;
  put("max_energy", gate.max_joules.value, "J");
  put("max_increase", gate.max_increase.value, "%");
  put("min_increase", gate.min_increase_joules.value, "J");
  put("max_call_increase", gate.max_call_increase.value, "%");
  put("max_coverage_drop", gate.max_coverage_drop.value, "%");
  put("min_changed_coverage", gate.min_changed_coverage.value, "%");
  limits["informational"] = gate.informational.value ? "true" : "false";
  for (const ScopedBudget& budget : gate.budgets) {
    put("max_increase of " + budget.scope, budget.max_increase, "%");
    put("max_energy of " + budget.scope, budget.max_energy, "J");
  }
  const MeasureTable& measure = settings.measure;
  put("timeout", measure.timeout_seconds.value, "s");
  if (const std::optional<Budget>& budget = measure.budget.value)
    put("budget", budget->amount, suffix_of(budget->unit));
  limits["include_external"] = measure.include_external.value ? "true" : "false";
  limits["exclude_tags"] = "[" + join(measure.exclude_tags.value, ", ") + "]";
  if (!measure.test_command.value.empty()) limits["test_command"] = '"' + measure.test_command.value + '"';
  const EnergyTable& energy = settings.energy;
  put("cpu_power", energy.cpu_watts.value, "W");
  put("idle_power", energy.idle_watts.value, "W");
  limits["meter"] = energy.meter.value == MeterChoice::Auto   ? "auto"
                    : energy.meter.value == MeterChoice::Rapl ? "rapl"
                                                              : "estimate";
  return limits;
}

}  // namespace

Words limit_changes(const Settings& before, const Settings& after) {
  std::map<std::string, std::string> was = limits_of(before);
  std::map<std::string, std::string> now = limits_of(after);
  for (const auto& [name, value] : was) now.try_emplace(name, "none");
  Words changes;
  for (const auto& [name, value] : now) {
    const std::string& former = was.try_emplace(name, "none").first->second;
    if (former != value) changes.push_back(fmt::format("{} from {} to {}", name, former, value));
  }
  return changes;
}

}  // namespace joulegate::config

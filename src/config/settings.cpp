#include "config/settings.hpp"

#include <algorithm>

#include "config/class_filter.hpp"

namespace joulegate::config {

bool GenerationTable::selects(std::string_view class_name) const {
  return is_selected(class_name, include.value, exclude.value);
}

MeasureSettings MeasureTable::values() const {
  const std::chrono::duration<double> timeout(timeout_seconds.value);
  return {.timeout = std::chrono::ceil<std::chrono::milliseconds>(timeout),
          .budget = budget.value,
          .exclude_tags = exclude_tags.value,
          .test_command = test_command.value,
          .include_external = include_external.value};
}

std::chrono::milliseconds RunSettings::forge_timeout() const {
  return std::chrono::ceil<std::chrono::milliseconds>(
      std::chrono::duration<double>(forge_timeout_seconds.value));
}

Limits Settings::limits() const {
  return {.max_energy = gate.max_joules.value,
          .max_increase = gate.max_increase.value,
          .min_increase = gate.min_increase_joules.value,
          .max_call_increase = gate.max_call_increase.value.value_or(
              std::max(Limits{}.max_call_increase, gate.max_increase.value)),
          .max_coverage_drop = gate.max_coverage_drop.value,
          .min_changed_coverage = gate.min_changed_coverage.value,
          .budgets = gate.budgets,
          .accepted = accepted};
}

}  // namespace joulegate::config

#include "config/scopes.hpp"

#include <algorithm>

#include "config/class_filter.hpp"

namespace joulegate::config {

bool names_module(const std::string& scope, const std::string& module_id) {
  return scope == module_id || module_id.ends_with(":" + scope);
}

bool names_class(const std::string& scope, const std::string& class_name) {
  return matches_class(scope, class_name) || class_name.starts_with(scope + ".");
}

bool is_accepted_by(const Acceptance& entry, const EnergyScope& scope) {
  const auto is_named = [&](const std::string& name) { return names_class(entry.scope, name); };
  const bool names_test = scope.kind == EnergyScope::Kind::TestClass && is_named(scope.name);
  return names_test || names_module(entry.scope, scope.module) ||
         std::ranges::any_of(scope.classes, is_named);
}

double max_increase_for(const EnergyScope& scope, const Limits& limits) {
  const bool is_call = scope.kind == EnergyScope::Kind::Call;
  const auto budgeted = [&](auto names, const std::string& name, double otherwise) {
    for (const ScopedBudget& budget : limits.budgets) {
      if (budget.max_increase && names(budget.scope, name)) otherwise = *budget.max_increase;
    }
    return otherwise;
  };
  const double of_module = budgeted(names_module, scope.module, is_call ? 0 : limits.max_increase);
  double limit = scope.classes.empty() ? of_module : 0;
  for (const std::string& name : scope.classes)
    limit = std::max(limit, budgeted(names_class, name, of_module));
  for (const Acceptance& entry : limits.accepted) {
    if (is_accepted_by(entry, scope)) limit = std::max(limit, entry.up_to);
  }
  return std::max(limit, is_call ? limits.max_call_increase : 0);
}

}  // namespace joulegate::config

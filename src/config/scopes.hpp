// Which of the gate's limits applies where.
#pragma once

#include "model/energy_change.hpp"

namespace joulegate::config {

// A module is named by its id or its artifact alone.
bool names_module(const std::string& scope, const std::string& module_id);
// By a pattern, by its name, or by a package that it lies in at any depth.
bool names_class(const std::string& scope, const std::string& class_name);

bool is_accepted_by(const Acceptance& entry, const EnergyScope& scope);

// A test that runs several changed classes gets the most generous of their limits, as its increase could be
// any one's. A class has the limit of the last budget that names it, else of its tests' module, else the
// general one. A call has max_call_increase, which budgets and acceptances can only raise.
double max_increase_for(const EnergyScope& scope, const Limits& limits);

}  // namespace joulegate::config

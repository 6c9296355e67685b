// Puts into words how two sets of limits differ.
#pragma once

#include "config/settings.hpp"

namespace joulegate::config {

// Such as "max_increase from 20% to 50%", for each value of [gate] and [measure] that differs.
Words limit_changes(const Settings& before, const Settings& after);

}  // namespace joulegate::config

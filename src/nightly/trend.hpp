// The history of a project's coverage and suite energy, one line of JSON for each night.
#pragma once

#include "model/night.hpp"

namespace joulegate::nightly {

// Adds the night to the history in `folder`, in place of one of the same day and commit, and returns it all.
// A line that cannot be read stays in the file.
std::vector<TrendPoint> extend_trend(const fs::path& folder, const Night& night, MeterKind meter);

}  // namespace joulegate::nightly

// Hands the searches for costly calls their time, class by class.
#pragma once

#include "model/cost_search.hpp"
#include "model/progress.hpp"

namespace joulegate::budget {

// Calls start at each changed class. Where that gives no clear suspect, they then start at its callers.
CostResult search_costly_calls(const CostRequest& request, const Progress& progress);

}  // namespace joulegate::budget

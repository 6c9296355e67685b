// Picks the tests from which the search for costly calls starts.
#pragma once

#include "generator/executor/executor.hpp"
#include "generator/search/archive.hpp"

namespace joulegate::generator {

// `changed` is by method of the plan. Each runs changed code, ends normally, and is given as text with its
// set-up.
std::vector<std::string> choose_cost_seeds(const Plan& plan, const std::vector<bool>& changed,
                                           const Archive& archive, Executor& executor,
                                           const Fixture& fixture);

}  // namespace joulegate::generator

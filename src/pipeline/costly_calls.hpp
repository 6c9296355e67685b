// The stage that searches for calls on which head does the same as the base with more work.
#pragma once

#include "compare/timing.hpp"
#include "model/cost_search.hpp"
#include "model/night.hpp"
#include "pipeline/workspace.hpp"

namespace joulegate::pipeline {

// Without modules if the tests have settled the verdict. It takes a part of what the timing left of the
// budget.
CostRequest cost_request(testrun::RunContext& context, const Workspace& workspace, const Builds& builds,
                         const MeasureRequest& request, const std::vector<ClassSeeds>& seeds,
                         const compare::Timing& timing);

// For all of `classes` as if they were new, with a part of [measure] budget.
CostRequest steep_methods_request(testrun::RunContext& context, const config::Settings& settings,
                                  const Project& project, const std::vector<ClassChange>& classes,
                                  Shard shard);

// What is left of `budget` after that search.
std::optional<Budget> budget_after(const CostResult& found, std::optional<Budget> budget,
                                   const energy::Meter& meter);

}  // namespace joulegate::pipeline

// Runs a module's hand-written tests and generated suites class by class, and counts what each costs and
// covers.
#pragma once

#include "model/study.hpp"
#include "testrun/run_context.hpp"

namespace joulegate::study {

// `classes` are those to count, and `suites` has sources by the class under test.
void add_module(TestCosts& test_costs, testrun::RunContext& context, const Module& module,
                const std::vector<std::string>& classes, const std::map<std::string, std::string>& suites);

}  // namespace joulegate::study

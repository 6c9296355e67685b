// What the report says of a suite that falls short.
#pragma once

#include "generator/executor/executor.hpp"
#include "generator/goals/scope.hpp"

namespace joulegate::generator {

// "its tests cover 7 of 10 branches". Empty if they reach every branch and line that needed a test.
std::string shortfall_note(const Plan& plan, const Scope& scope, const std::vector<Touch>& touches);

// What kept tests from being written: `fixture_problem`, or the call that was refused most often. May be
// empty.
std::string obstacle_note(const std::string& class_name, const std::string& fixture_problem,
                          const Executor& executor, bytecode::ClassPath& classes);

}  // namespace joulegate::generator

// Which goals and mutants are worth a new test, given the change and the tests that exist.
#pragma once

#include "generator/goals/plan.hpp"
#include "model/change.hpp"

namespace joulegate::generator {

struct Scope {
  std::vector<bool> changed;   // by method; all false if that is unknown
  std::vector<bool> thorough;  // by method: also its mutants, boundaries and outcomes get tests
  std::vector<bool> settled;   // by goal: it needs no new test
};

// A lambda counts with the method that holds it.
bool is_among(const std::vector<MethodChange>& changes, const bytecode::ClassFile& owner,
              const bytecode::Member& method);

// `covered_lines` are those that the project's own tests cover in full, sorted. With a stored suite, a method
// that has not changed gets new tests only for branches and lines. Without `changes`, all have changed unless
// the suite is up to date.
Scope make_scope(const Plan& plan, const std::vector<MethodChange>& changes,
                 const std::vector<int>& covered_lines, bool has_suite, bool is_up_to_date = false);

}  // namespace joulegate::generator

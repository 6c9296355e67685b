// What of a change each test of a counted run has met.
#pragma once

#include "compare/module_edits.hpp"
#include "compare/testrun_names.hpp"

namespace joulegate::compare {

struct Reach {
  bool other_bytes = false;   // it ran a class or read a file that differs, or ran a user of a reshaped class
  bool changed_code = false;  // it ran a changed method or a redeclared class of the main code
  bool edited_tests = false;  // likewise of the tests' code, or it read other test data
  bool changed_resource = false;  // of the main code
  change::CostlyUses new_uses;

  Reach& operator|=(const Reach& more);
};

class ReachMap {
 public:
  ReachMap(const ModuleEdits& edits, const testrun::RunCounts& counts);

  // With what its class does around it.
  Reach of_test(const TestName& test) const;
  Reach of_root(const std::string& root) const;
  // Of static initializers, shared contexts and the framework, whose results any test may use.
  const Reach& of_starts() const { return of_starts_; }

 private:
  std::map<TestName, Reach> of_tests_;
  std::map<std::string, Reach> of_roots_;
  Reach of_starts_;
};

}  // namespace joulegate::compare

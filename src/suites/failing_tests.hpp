// Takes from a new suite the tests that fail under the project's own test settings.
#pragma once

#include <string>
#include <vector>

#include "model/generation.hpp"

namespace joulegate::suites {

// A suite that has lost a test runs again, as the others may have needed it.
inline constexpr int most_rounds = 3;

struct Failure {
  std::string test;  // its method; empty if the suite failed as a whole
  std::string message;
};

// Whether the suite has a member of that name which the user wrote or edited.
bool is_users_test(const std::string& suite, const std::string& name);

// Returns whether the suite has changed. It is withdrawn if it failed as a whole, would lose a committed test
// or all of its tests, or cannot run again. A user's test may need what the sandbox denies, and stays.
bool drop_failing_tests(ClassResult& result, const TargetClass& target, TestFramework framework,
                        const std::vector<Failure>& failures, bool is_last_round);

}  // namespace joulegate::suites

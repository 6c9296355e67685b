// The assertions that a reader expects of a test, whether or not they kill a mutant.
#pragma once

#include "generator/suite/checks.hpp"

namespace joulegate::generator {

// Whether the value of a check can stand in an assertion of its own. That an object is not null does not.
bool says_something(const Value& value, Operations& operations);

// Indexes into the survey: the result, the commands that mocks got, and the state that the last call changed.
// `before` has the values of the same checks without that call.
std::vector<std::size_t> expected_assertions(const Test& test, const Survey& survey,
                                             const std::vector<Value>& before, Operations& operations);

// For a call that returns nothing and changes nothing: the commands that were not given, or its object's
// state.
std::vector<std::size_t> assertions_of_no_effect(const Test& test, const Survey& survey, const Usage& usage,
                                                 Operations& operations);

}  // namespace joulegate::generator

// What a test could assert.
#pragma once

#include "generator/executor/executor.hpp"
#include "generator/testcase/catalog.hpp"

namespace joulegate::generator {

struct Survey {
  std::vector<Check> checks;
  Observation seen;
};

// Runs the test and looks at the results of its calls, at what its mocks were asked, and at its objects.
// Where a value cannot be written out, it goes on to the parts. The most telling checks come first.
Survey survey_of(const Test& test, Catalog& catalog, Executor& executor, int fuel);

// False for text with an identity hash in it, and for what could not be observed.
bool is_repeatable(const Value& value);

// Makes Unknown of each part that is not safe to assert, as a written test also runs after other tests.
void blank_unsafe_parts(Value& value);

}  // namespace joulegate::generator

// What a test could assert.
#pragma once

#include "generator/executor/observation.hpp"
#include "generator/testcase/catalog.hpp"

namespace joulegate::generator {

// The most telling first: results of calls, then the state of objects and arrays at the end.
std::vector<Check> possible_checks(const Test& test, Catalog& catalog);

// False for text with an identity hash in it, and for what could not be observed.
bool is_repeatable(const Value& value);
// Stricter, as a written test also runs after other tests.
bool is_safe_to_assert(const Value& value);

}  // namespace joulegate::generator

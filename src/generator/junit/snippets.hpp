// Parts of a test as Java, for reports.
#pragma once

#include "generator/junit/writer.hpp"

namespace joulegate::generator {

// The call that a test makes at `position`.
std::string call_text(const Test& test, int position, Operations& operations);

// A test's statements, ending in the expression that `check` looks at, or else in its last call.
std::string snippet_text(const Test& test, const std::optional<Check>& check, Operations& operations);

}  // namespace joulegate::generator

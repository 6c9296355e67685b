// The values that a person would write in a test, by what they stand for.
#pragma once

#include <optional>

#include "generator/testcase/test.hpp"

namespace joulegate::generator {

// Each `serial`, from 0, gives another value, so that a swap shows.

// For any role; one that is not known is spelt out, as in "workflow-id".
std::string example_text(std::string_view role, int serial);
// Whether there is a better text for the role than its own name.
bool has_typical_text(std::string_view role);
// Whether the text is one that example_text gives.
bool is_example_text(const Items& text, std::string_view role);
// For an id, an age or a year, say.
std::optional<std::int64_t> example_number(std::string_view role, int serial);
// For an input of a factory of the JDK, such as the seconds of an Instant.
std::optional<std::int64_t> example_number(const Operation& factory, int input, int serial);

}  // namespace joulegate::generator

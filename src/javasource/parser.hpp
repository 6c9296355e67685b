// Reads a test of the generator's form into a tree.
#pragma once

#include <string_view>

#include "javasource/tree.hpp"

namespace joulegate::javasource {

// `source` is one member of a class. Nothing unless it is a test in the generator's form, without comments.
std::optional<TestSyntax> parse_test(std::string_view source);
// The same for a method that JUnit runs before each test.
std::optional<TestSyntax> parse_set_up(std::string_view source);
// Nothing unless the member is a private field and no more.
std::optional<ParameterSyntax> parse_field(std::string_view source);

}  // namespace joulegate::javasource

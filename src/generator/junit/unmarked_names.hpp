// Whether a test's name is the one that release 0.1.0 made from such a body.
#pragma once

#include <functional>

#include "generator/junit/java_tree.hpp"

namespace joulegate::generator {

// Names also hold words that only the class knows: parameters, types of results and private constants.
using IsWordOfClass = std::function<bool(const std::string&)>;

// The member that the name is about, "<init>" for a constructor. Nothing unless each word of the name follows
// from the body. Each assertion must have the arguments that it needs.
std::optional<std::string> member_named_by(const TestSyntax& test, const IsWordOfClass& is_word_of_class);

}  // namespace joulegate::generator

// JUnit's assertions, from what they claim to their calls and back.
#pragma once

#include <string_view>

#include "javasource/tree.hpp"

namespace joulegate::javasource {

enum class Claim { Equal, EqualItems, Same, True, False, Null, NotNull, Throws };

struct AssertionSyntax {
  Claim claim = Claim::NotNull;
  Expression actual;                   // for Throws, a lambda
  std::optional<Expression> expected;  // for Throws, a class literal
  std::optional<Expression> tolerance;
};

inline constexpr std::string_view fail_method = "fail";
inline constexpr std::string_view no_throw_method = "assertDoesNotThrow";

std::string_view method_of(Claim claim);
Expression assertion_call(AssertionSyntax assertion);
// Nothing unless it is such a call, with the right number of arguments.
std::optional<AssertionSyntax> assertion_in(const Expression& call);

// All that a suite may have to import.
std::vector<std::string_view> assertion_methods();

}  // namespace joulegate::javasource

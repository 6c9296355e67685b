// JUnit's and AssertJ's assertions, from what they claim to their calls and back.
#pragma once

#include <string_view>

#include "javasource/tree.hpp"

namespace joulegate::javasource {

enum class Claim { Equal, EqualItems, Same, True, False, Null, NotNull, Throws };

enum class AssertionStyle : bool { JUnit, AssertJ };

struct AssertionSyntax {
  Claim claim = Claim::NotNull;
  Expression actual;                   // for Throws, a lambda
  std::optional<Expression> expected;  // for Throws, a class literal
  std::optional<Expression> tolerance;
  std::optional<Expression> message;  // of the exception; only AssertJ says it in the same statement
};

inline constexpr std::string_view fail_method = "fail";
inline constexpr std::string_view no_throw_method = "assertDoesNotThrow";

std::string_view method_of(Claim claim);
Expression assertion_call(AssertionSyntax assertion, AssertionStyle style = AssertionStyle::JUnit);
// Nothing unless it is such a call in either style, with the right number of arguments.
std::optional<AssertionSyntax> assertion_in(const Expression& call);

// All that a suite may have to import.
std::vector<std::string_view> assertion_methods(AssertionStyle style);

}  // namespace joulegate::javasource

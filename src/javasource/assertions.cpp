#include "javasource/assertions.hpp"

#include <algorithm>
#include <array>

namespace joulegate::javasource {
namespace {

// JUnit's arguments are the expected value, the actual one, and the tolerance.
struct Form {
  Claim claim;
  std::string_view method;
  std::string_view fluent_method;
  bool has_expected = false;
  bool may_have_tolerance = false;
};

constexpr std::array forms{
    Form{Claim::Equal, "assertEquals", "isEqualTo", true, true},
    Form{Claim::EqualItems, "assertArrayEquals", "containsExactly", true, true},
    Form{Claim::Same, "assertSame", "isSameAs", true},
    Form{Claim::True, "assertTrue", "isTrue"},
    Form{Claim::False, "assertFalse", "isFalse"},
    Form{Claim::Null, "assertNull", "isNull"},
    Form{Claim::NotNull, "assertNotNull", "isNotNull"},
    Form{Claim::Throws, "assertThrows", "isInstanceOf", true},
};

constexpr const char *fluent_start = "assertThat", *fluent_throws = "assertThatThrownBy",
                     *fluent_message = "hasMessage", *fluent_tolerance = "within";

Expression fluent_call(AssertionSyntax assertion) {
  std::vector<Expression> arguments;
  if (assertion.expected) arguments.push_back(std::move(*assertion.expected));
  if (assertion.tolerance)
    arguments.push_back(bare_call(fluent_tolerance, {std::move(*assertion.tolerance)}));
  Expression call =
      called(bare_call(assertion.claim == Claim::Throws ? fluent_throws : fluent_start,
                       {std::move(assertion.actual)}),
             std::string(std::ranges::find(forms, assertion.claim, &Form::claim)->fluent_method),
             std::move(arguments));
  return assertion.message ? called(std::move(call), fluent_message, {std::move(*assertion.message)}) : call;
}

std::optional<AssertionSyntax> fluent_assertion_in(const Expression& call) {
  const std::vector<Expression>& parts = call.parts;
  if (call.text == fluent_message && parts.size() == 2 && parts[0].kind == Expression::Kind::Call) {
    std::optional<AssertionSyntax> assertion = fluent_assertion_in(parts[0]);
    if (assertion) assertion->message = parts[1];
    return assertion;
  }
  const auto* form = std::ranges::find(forms, call.text, &Form::fluent_method);
  const Expression& start = parts[0];
  if (form == forms.end() || start.kind != Expression::Kind::BareCall || start.parts.size() != 1 ||
      start.text != (form->claim == Claim::Throws ? fluent_throws : fluent_start))
    return std::nullopt;
  const bool has_tolerance = form->may_have_tolerance && parts.size() == 3 &&
                             parts[2].text == fluent_tolerance && parts[2].parts.size() == 1;
  if (parts.size() != (form->has_expected ? 2U : 1U) && !has_tolerance) return std::nullopt;
  AssertionSyntax assertion{form->claim, start.parts[0]};
  if (form->has_expected) assertion.expected = parts[1];
  if (has_tolerance) assertion.tolerance = parts[2].parts[0];
  return assertion;
}

}  // namespace

std::string_view method_of(Claim claim) { return std::ranges::find(forms, claim, &Form::claim)->method; }

Expression assertion_call(AssertionSyntax assertion, AssertionStyle style) {
  if (style == AssertionStyle::AssertJ) return fluent_call(std::move(assertion));
  Expression call = bare_call(std::string(method_of(assertion.claim)), {});
  if (assertion.expected) call.parts.push_back(std::move(*assertion.expected));
  call.parts.push_back(std::move(assertion.actual));
  if (assertion.tolerance) call.parts.push_back(std::move(*assertion.tolerance));
  return call;
}

std::optional<AssertionSyntax> assertion_in(const Expression& call) {
  if (call.kind == Expression::Kind::Call) return fluent_assertion_in(call);
  const auto* form = std::ranges::find(forms, call.text, &Form::method);
  if (call.kind != Expression::Kind::BareCall || form == forms.end()) return std::nullopt;
  const std::size_t actual = form->has_expected ? 1 : 0;
  const bool has_tolerance = form->may_have_tolerance && call.parts.size() == actual + 2;
  if (call.parts.size() != actual + 1 && !has_tolerance) return std::nullopt;
  AssertionSyntax assertion{form->claim, call.parts[actual]};
  if (form->has_expected) assertion.expected = call.parts.front();
  if (has_tolerance) assertion.tolerance = call.parts.back();
  return assertion;
}

std::vector<std::string_view> assertion_methods(AssertionStyle style) {
  if (style == AssertionStyle::AssertJ) return {fluent_start, fluent_throws, fluent_tolerance};
  std::vector<std::string_view> methods{fail_method, no_throw_method};
  for (const Form& form : forms) methods.push_back(form.method);
  return methods;
}

}  // namespace joulegate::javasource

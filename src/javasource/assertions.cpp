#include "javasource/assertions.hpp"

#include <algorithm>
#include <array>

namespace joulegate::javasource {
namespace {

// The arguments are the expected value, the actual one, and the tolerance.
struct Form {
  Claim claim;
  std::string_view method;
  bool has_expected = false;
  bool may_have_tolerance = false;
};

constexpr std::array forms{
    Form{Claim::Equal, "assertEquals", true, true},
    Form{Claim::EqualItems, "assertArrayEquals", true, true},
    Form{Claim::Same, "assertSame", true},
    Form{Claim::True, "assertTrue"},
    Form{Claim::False, "assertFalse"},
    Form{Claim::Null, "assertNull"},
    Form{Claim::NotNull, "assertNotNull"},
    Form{Claim::Throws, "assertThrows", true},
};

}  // namespace

std::string_view method_of(Claim claim) { return std::ranges::find(forms, claim, &Form::claim)->method; }

Expression assertion_call(AssertionSyntax assertion) {
  Expression call = bare_call(std::string(method_of(assertion.claim)), {});
  if (assertion.expected) call.parts.push_back(std::move(*assertion.expected));
  call.parts.push_back(std::move(assertion.actual));
  if (assertion.tolerance) call.parts.push_back(std::move(*assertion.tolerance));
  return call;
}

std::optional<AssertionSyntax> assertion_in(const Expression& call) {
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

std::vector<std::string_view> assertion_methods() {
  std::vector<std::string_view> methods{fail_method, no_throw_method};
  for (const Form& form : forms) methods.push_back(form.method);
  return methods;
}

}  // namespace joulegate::javasource

#include "generator/junit/snippets.hpp"

#include <fmt/core.h>

#include "generator/junit/body_writer.hpp"
#include "javasource/printer.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

// "the calls of mailer.send", or "getStatus() of argument 1 of orders.save".
std::string interaction_text(const Test& test, const Check& check) {
  std::string text =
      check.subject == Check::no_subject || test[check.subject].is(Operation::Kind::Fixture)
          ? (check.subject == Check::no_subject ? check.path[0] : test[check.subject].operation)->name
          : noun_for(test[check.subject].type);
  for (const Operation* step : check.path) {
    if (step->kind == Operation::Kind::Fixture) continue;
    const std::string& name = step->member->name;
    text = step->method == nullptr ? fmt::format("{}() of {}", name, text)
           : step->kind == Operation::Kind::Calls
               ? fmt::format("the calls of {}.{}", text, name)
               : fmt::format("argument {} of {}.{}", step->index + 1, text, name);
  }
  return text;
}

std::vector<std::string> snippet_statements(const Test& test, const std::optional<Check>& check,
                                            Operations& operations) {
  const bool is_earlier = check && !check->is_at_end;
  RecordedTest recorded{{test.begin(), is_earlier ? test.begin() + check->subject + 1 : test.end()}};
  if (check) recorded.assertions.push_back({*check, {Value::Kind::Null}});
  // A question to a mock reads best as the call itself.
  const Operation* interaction = check ? check->interaction() : nullptr;
  if (interaction != nullptr) recorded.assertions.clear();
  TypeNames names(operations, operations.types().object()->name);
  std::vector<std::string> statements;
  for (const StepSyntax& step :
       write_body(recorded, operations, names, {.uses_mockito = operations.toolkit().has_mockito},
                  Generics::Written)) {
    const auto* assertion = std::get_if<AssertionSyntax>(&step.code);
    statements.push_back(assertion != nullptr ? javasource::print(assertion->actual)
                                              : javasource::print(std::get<StatementSyntax>(step.code)));
  }
  if (interaction != nullptr) statements.push_back(interaction_text(test, *check));
  return statements;
}

}  // namespace

std::string snippet_text(const Test& test, const std::optional<Check>& check, Operations& operations) {
  return join(snippet_statements(test, check, operations), ";\n");
}

std::string call_text(const Test& test, int position, Operations& operations) {
  const std::vector<std::string> statements = snippet_statements(
      {test.begin(), test.begin() + position + 1},
      test[position].type->is_void() ? std::nullopt : std::optional(Check{position}), operations);
  return statements.empty() ? "" : statements.back();
}

}  // namespace joulegate::generator

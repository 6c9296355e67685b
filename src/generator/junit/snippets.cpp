#include "generator/junit/snippets.hpp"

#include "generator/junit/body_writer.hpp"
#include "javasource/printer.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

std::vector<std::string> snippet_statements(const Test& test, const std::optional<Check>& check,
                                            Operations& operations) {
  const bool is_earlier = check && !check->is_at_end;
  RecordedTest recorded{{test.begin(), is_earlier ? test.begin() + check->subject + 1 : test.end()}};
  if (check) recorded.assertions.push_back({*check, {Value::Kind::Null}});
  TypeNames names(operations, operations.types().object()->name);
  std::vector<std::string> statements;
  for (const StepSyntax& step : write_body(recorded, operations, names, {}, Generics::Written)) {
    const auto* assertion = std::get_if<AssertionSyntax>(&step.code);
    statements.push_back(assertion != nullptr ? javasource::print(assertion->actual)
                                              : javasource::print(std::get<StatementSyntax>(step.code)));
  }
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

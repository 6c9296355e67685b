#include "generator/junit/writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "generator/junit/assertion_writer.hpp"
#include "generator/junit/body_writer.hpp"
#include "generator/junit/test_names.hpp"
#include "javasource/literal_reader.hpp"
#include "javasource/literals.hpp"
#include "javasource/printer.hpp"

namespace joulegate::generator {
namespace {

std::vector<const Operation*> operations_of(const RecordedTest& recorded) {
  std::vector<const Operation*> used;
  for (const Statement& statement : recorded.test) used.push_back(statement.operation);
  for (const Assertion& assertion : recorded.assertions)
    used.insert(used.end(), assertion.check.path.begin(), assertion.check.path.end());
  std::erase(used, nullptr);
  return used;
}

std::string throws_clause(RecordedTest recorded, Operations& operations, Dialect dialect) {
  if (recorded.exception != nullptr && dialect.has_assert_throws()) recorded.test.pop_back();
  bytecode::ClassPath& classes = operations.types().classes();
  std::string clause;
  for (const Operation* operation : operations_of(recorded)) {
    if (operation->kind == Operation::Kind::SetField &&
        !operations.can_use(*operation->owner, *operation->member))
      clause = "Exception";
    for (const std::string& name :
         bytecode::class_list(*operation->owner, *operation->member, "Exceptions")) {
      if (classes.inherits(name, "java/lang/RuntimeException") || classes.inherits(name, "java/lang/Error"))
        continue;
      if (!classes.inherits(name, "java/lang/Exception")) return "Throwable";
      clause = "Exception";
    }
  }
  return clause;
}

Step printed(const StepSyntax& syntax, javasource::AssertionStyle style) {
  const auto line_of = [](const auto& code) { return javasource::print(code) + ";"; };
  Step step{.fallback = syntax.fallback ? line_of(*syntax.fallback) : "",
            .starts_paragraph = syntax.starts_paragraph};
  if (const auto* assertion = std::get_if<AssertionSyntax>(&syntax.code)) {
    step.text = line_of(javasource::assertion_call(*assertion, style));
    step.is_assertion = true;
    if (const std::optional<AssertionSyntax> lenient = with_any_decimal_mark(*assertion))
      step.with_any_decimal_mark = line_of(javasource::assertion_call(*lenient, style));
  } else if (const auto* statement = std::get_if<StatementSyntax>(&syntax.code)) {
    step.text = line_of(*statement);
    step.is_assertion = syntax.verifies;
    step.expects_exception = javasource::assertion_in(statement->expression).has_value();
  } else {
    step.text = javasource::print(std::get<javasource::TrySyntax>(syntax.code));
    step.expects_exception = true;
  }
  return step;
}

// `write` gives a body with or without generics.
DraftTest drafted(std::string name, std::string throws, Dialect dialect, const auto& write) {
  DraftTest test{std::move(name), std::move(throws)};
  for (const StepSyntax& step : write(Generics::Written))
    test.steps.push_back(printed(step, dialect.assertions));
  for (const StepSyntax& step : write(Generics::Erased))
    test.raw_steps.push_back(printed(step, dialect.assertions));
  return test;
}

void add_fixture(Draft& draft, Operations& operations, TypeNames& names, Dialect dialect) {
  const Fixture& fixture = operations.fixture();
  draft.replaces_fixture = true;
  if (fixture.set_up.empty()) return;
  for (const Operation* field : operations.fields())
    draft.fields.push_back(fmt::format("private {} {};", javasource::print(names.of(field->result)),
                                       javasource::ascii_name(field->name)));
  draft.set_up = drafted(
      set_up_name, throws_clause({fixture.set_up}, operations, dialect), dialect, [&](Generics generics) {
        return write_body({fixture.set_up}, operations, names, dialect, generics, fixture.fields);
      });
  if (fixture.tear_down.empty()) return;
  draft.tear_down = drafted(tear_down_name, throws_clause({fixture.tear_down}, operations, dialect), dialect,
                            [&](Generics generics) {
                              return write_body({fixture.tear_down}, operations, names, dialect, generics);
                            });
  for (Step& step : draft.tear_down.steps) step.starts_paragraph = false;
}

// Tests of one method stand together, and constructors come first.
std::string_view group_of(const RecordedTest* recorded) {
  const Statement& tested = recorded->test[tested_position(recorded->test)];
  return tested.is_call() ? std::string_view(tested.operation->member->name) : "";
}

}  // namespace

Draft write_draft(const std::string& class_name, const std::vector<RecordedTest>& tests,
                  Operations& operations, Dialect dialect, const SuiteFile& stored, bool writes_fixture) {
  std::vector<const RecordedTest*> order;
  order.reserve(tests.size());
  for (const RecordedTest& recorded : tests) order.push_back(&recorded);
  std::ranges::stable_sort(order, {}, [](const RecordedTest* recorded) {
    return std::tuple(group_of(recorded), recorded->exception != nullptr, weight_of(recorded->test));
  });

  Draft draft{.class_name = bytecode::dotted(class_name)};
  TypeNames type_names(operations, class_name, stored.imports());
  if (dialect.warns_of_imports()) type_names.qualify_deprecated();
  std::set<std::string> taken;
  for (const SuiteMember& member : stored.members) {
    if (!member.name.empty() && std::ranges::count(tests, member.name, &RecordedTest::replaces) == 0)
      taken.insert(javasource::name_from_source(member.name));
  }
  const std::vector<std::string> test_names = name_tests(order, taken);
  for (const RecordedTest* recorded : order) {
    DraftTest test = drafted(javasource::ascii_name(test_names[draft.tests.size()]),
                             throws_clause(*recorded, operations, dialect), dialect, [&](Generics generics) {
                               return write_body(*recorded, operations, type_names, dialect, generics);
                             });
    test.replaces = recorded->replaces;
    test.kills = recorded->kills;
    draft.tests.push_back(std::move(test));
  }
  if (writes_fixture) add_fixture(draft, operations, type_names, dialect);
  for (const std::string_view name : dialect.is_fluent() ? javasource::assertion_methods(dialect.assertions)
                                                         : std::vector<std::string_view>{})
    type_names.import_static("org.assertj.core.api.Assertions", name);
  draft.imports = type_names.imports();
  return draft;
}

std::vector<Check> checks_of(const std::vector<Assertion>& assertions) {
  std::vector<Check> checks;
  checks.reserve(assertions.size());
  for (const Assertion& assertion : assertions) checks.push_back(assertion.check);
  return checks;
}

}  // namespace joulegate::generator

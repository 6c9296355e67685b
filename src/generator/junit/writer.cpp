#include "generator/junit/writer.hpp"

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "generator/junit/assertion_writer.hpp"
#include "generator/junit/body_writer.hpp"
#include "generator/junit/test_names.hpp"
#include "javasource/printer.hpp"

namespace joulegate::generator {
namespace {

std::vector<const Operation*> operations_of(const RecordedTest& recorded) {
  std::vector<const Operation*> used;
  for (const Statement& statement : recorded.test) used.push_back(statement.operation);
  for (const Assertion& assertion : recorded.assertions)
    used.insert(used.end(), {assertion.check.observer, assertion.check.chained});
  std::erase(used, nullptr);
  return used;
}

std::string throws_clause(RecordedTest recorded, Operations& operations, Dialect dialect) {
  if (recorded.exception != nullptr && dialect.has_assert_throws()) recorded.test.pop_back();
  bytecode::ClassPath& classes = operations.types().classes();
  std::string clause;
  for (const Operation* operation : operations_of(recorded)) {
    if (operation->kind == Operation::Kind::SetField && is_injected({operation->owner, operation->member}))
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

Step printed(const StepSyntax& syntax) {
  const auto line_of = [](const auto& code) { return javasource::print(code) + ";"; };
  Step step{.fallback = syntax.fallback ? line_of(*syntax.fallback) : "",
            .starts_paragraph = syntax.starts_paragraph};
  if (const auto* assertion = std::get_if<AssertionSyntax>(&syntax.code)) {
    step.text = line_of(javasource::assertion_call(*assertion));
    step.is_assertion = true;
    if (const std::optional<AssertionSyntax> lenient = with_any_decimal_mark(*assertion))
      step.with_any_decimal_mark = line_of(javasource::assertion_call(*lenient));
  } else if (const auto* statement = std::get_if<StatementSyntax>(&syntax.code)) {
    step.text = line_of(*statement);
    step.expects_exception = javasource::assertion_in(statement->expression).has_value();
  } else {
    step.text = javasource::print(std::get<javasource::TrySyntax>(syntax.code));
    step.expects_exception = true;
  }
  return step;
}

std::vector<Step> printed(const std::vector<StepSyntax>& body) {
  std::vector<Step> steps;
  steps.reserve(body.size());
  for (const StepSyntax& step : body) steps.push_back(printed(step));
  return steps;
}

// Tests of one method stand together, and constructors come first.
std::string_view group_of(const RecordedTest* recorded) {
  return recorded->test.back().is_call() ? std::string_view(recorded->test.back().operation->member->name)
                                         : "";
}

}  // namespace

Draft write_draft(const std::string& class_name, const std::vector<RecordedTest>& tests,
                  Operations& operations, Dialect dialect, const SuiteFile& stored) {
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
      taken.insert(member.name);
  }
  const std::vector<std::string> test_names = name_tests(order, taken);
  for (const RecordedTest* recorded : order) {
    const std::vector<Step> typed =
        printed(write_body(*recorded, operations, type_names, dialect, Generics::Written));
    const std::vector<Step> raw =
        printed(write_body(*recorded, operations, type_names, dialect, Generics::Erased));
    draft.tests.push_back({test_names[draft.tests.size()], throws_clause(*recorded, operations, dialect),
                           typed, raw, recorded->replaces});
  }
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

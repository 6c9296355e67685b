#include "generator/junit/body_writer.hpp"

#include <algorithm>

#include "generator/junit/assertion_writer.hpp"
#include "generator/junit/call_patterns.hpp"
#include "generator/junit/mock_writer.hpp"
#include "generator/testcase/libraries.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

bool mentions(const Value& value, int position) {
  return (value.kind == Value::Kind::Same && value.items == Items{position}) ||
         std::ranges::any_of(value.parts, [&](const Value& part) { return mentions(part, position); });
}

class BodyWriter {
 public:
  BodyWriter(const RecordedTest& recorded, Operations& operations, TypeNames& names, Dialect dialect,
             Generics generics, const std::vector<std::string>& fields)
      : recorded_(recorded),
        test_(recorded.test),
        operations_(operations),
        names_(names),
        dialect_(dialect),
        fields_(fields),
        writer_(test_, operations, names, dialect, generics) {
    for (const Operation* field : operations.fields()) variables_.take(field->name);
  }

  std::vector<StepSyntax> run() {
    std::size_t arranged = 0;
    for (int i = 0; i < length(test_); ++i) {
      if (i == tested_position(test_)) arranged = steps_.size();
      if (recorded_.exception != nullptr && i + 1 == length(test_)) {
        expect_exception(i);
      } else {
        write_statement(i);
      }
    }
    const std::size_t acted = steps_.size();
    for (const Assertion& assertion : recorded_.assertions) {
      if (assertion.check.is_at_end && !assertion.check.is_of_stub(test_)) add_closing_assertion(assertion);
    }
    for (const std::size_t first : {arranged, acted}) {
      if (first == 0 || first >= steps_.size() || !fields_.empty()) continue;
      steps_[first].starts_paragraph =
          first == arranged || !std::holds_alternative<AssertionSyntax>(steps_[first - 1].code);
    }
    return std::move(steps_);
  }

 private:
  // Making it has no effect, and it cannot change, so it can stand where it is used.
  bool is_plain_value(const Statement& statement) const {
    if (!statement.is_call() || !statement.operation->uses_member() ||
        statement.is(Operation::Kind::GetField))
      return false;
    const std::string& owner = statement.operation->owner->name;
    if (owner == "java/util/Optional")
      return statement.is(Operation::Kind::StaticMethod) && dialect_.has_lambdas();
    const auto is_plain = [&](int input) {
      return test_[input].is_constant() || is_plain_value(test_[input]);
    };
    return is_immutable_in_jdk(owner) && owner != "java/lang/Class" &&
           std::ranges::all_of(statement.inputs(), is_plain);
  }

  void write_statement(int index) {
    const Statement& statement = test_[index];
    if (statement.is(Operation::Kind::Stub)) return write_stub(index);
    int uses = 0;
    const bool is_field = !fields_.empty() && !fields_[index].empty();
    bool needs_variable =
        is_field || statement.is(Operation::Kind::Mock) || statement.is(Operation::Kind::DirectExecutor);
    for (const Statement& later : test_) {
      const auto count = std::ranges::count(later.inputs(), index);
      uses += static_cast<int>(count);
      // An answer is returned many times, and a receiver reads better with a name.
      needs_variable |= count > 0 && later.is_call() && !is_plain_value(later) &&
                        (later.is(Operation::Kind::StandIn) ||
                         (later.operation->has_receiver && later.inputs()[0] == index));
    }
    std::vector<const Assertion*> immediate;
    for (const Assertion& assertion : recorded_.assertions) {
      const bool is_about_it = assertion.check.subject == index;
      if (is_about_it && !assertion.check.is_at_end) immediate.push_back(&assertion);
      needs_variable |= (is_about_it && assertion.check.is_at_end) || mentions(assertion.value, index);
    }

    Expression expression = writer_.expression(index);
    const bool is_constant = statement.is_constant() || is_boxing(statement) ||
                             statement.is(Operation::Kind::GetStatic) ||
                             statement.is(Operation::Kind::Fixture);
    const bool is_fresh_value =
        !statement.is_call() || is_plain_value(statement) || is_made_from_literals(statement);
    const bool can_stand_alone = statement.is_call() && !statement.is(Operation::Kind::GetField) &&
                                 !statement.is(Operation::Kind::StandIn);
    if (immediate.empty() && (is_constant || (is_fresh_value && uses == 1 && !needs_variable))) {
      writer_.set_value(index, std::move(expression));
    } else if (uses == 0 && !needs_variable && can_stand_alone && immediate.size() <= 1 && !is_constant) {
      if (immediate.empty()) steps_.push_back({StatementSyntax{.expression = writer_.action(index)}});
      if (!immediate.empty()) add_assertion(*immediate[0], std::move(expression), writer_.action(index));
    } else if (is_field) {
      writer_.set_value(index, javasource::named(javasource::ascii_name(fields_[index])));
      steps_.push_back({StatementSyntax{
          .expression = {
              Expression::Kind::Assignment, "", {}, {writer_.value(index), std::move(expression)}}}});
    } else {
      const std::string variable =
          javasource::ascii_name(variables_.take(variable_name(test_, index, variables_), ""));
      writer_.set_value(index, javasource::named(variable));
      steps_.push_back({StatementSyntax{writer_.variable_type(index), variable, std::move(expression),
                                        !dialect_.has_lambdas()}});
      for (const Assertion* assertion : immediate) add_assertion(*assertion, writer_.value(index));
    }
  }

  // Moving a call to where its result is used must not let it see later changes.
  bool is_made_from_literals(const Statement& call) const {
    const Operation& operation = *call.operation;
    if (!operation.uses_member() || operation.has_receiver || !call.type->arguments.empty() ||
        !operations_.types().classes().is_in_jdk(operation.owner->name))
      return false;
    return std::ranges::all_of(call.inputs(), [&](int input) {
      const auto is_user = [&](const Statement& other) {
        return std::ranges::count(other.inputs(), input) > 0;
      };
      return test_[input].is_literal() && (test_[input].kind != Statement::Kind::NumberArray ||
                                           std::ranges::count_if(test_, is_user) == 1);
    });
  }

  void write_stub(int index) {
    const auto calls = std::ranges::find(recorded_.assertions, Check{index, {}, true}, &Assertion::check);
    steps_.push_back({StatementSyntax{
        .expression = MockWriter(writer_).stub(
            test_[index], calls != recorded_.assertions.end() ? calls->value.parts : std::vector<Value>{})}});
  }

  void add_assertion(const Assertion& assertion, Expression actual, std::optional<Expression> fallback = {}) {
    steps_.push_back({write_assertion(assertion, std::move(actual), writer_), std::move(fallback)});
  }

  // The check up to and with the step at `last`.
  static Check start_of(Check check, const Operation* last) {
    check.path.erase(std::ranges::find(check.path, last) + 1, check.path.end());
    return check;
  }

  // Gives a captor to each argument that a later assertion looks into.
  void add_verification(const Assertion& assertion, const Expression& mock) {
    const Operation& method = *assertion.check.path.back()->method;
    MockWriter mocks(writer_);
    std::map<int, std::string> captors;
    for (const Assertion& other : recorded_.assertions) {
      const Operation* argument = other.check.interaction();
      if (argument == nullptr || argument->kind != Operation::Kind::Argument || argument->method != &method ||
          captors.contains(argument->index))
        continue;
      Check calls = start_of(other.check, argument);
      calls.path.back() = assertion.check.path.back();
      if (calls != assertion.check) continue;
      const std::string variable =
          javasource::ascii_name(variables_.take(noun_for(argument->result) + "Captor", ""));
      steps_.push_back({mocks.captor(*argument, captors[argument->index] = variable)});
      captors_.emplace_back(start_of(other.check, argument), variable);
    }
    const auto add = [&](const std::optional<Value>& pattern, int times) {
      steps_.push_back(
          {.code = StatementSyntax{.expression = mocks.verification(mock, method, pattern, times, captors)},
           .verifies = true});
    };
    if (assertion.value.parts.empty()) add(std::nullopt, 0);
    for (const auto& [pattern, times] : group_calls(assertion.value.parts)) add(pattern, times);
  }

  void add_closing_assertion(const Assertion& assertion) {
    const Check& check = assertion.check;
    Expression actual = check.subject == Check::no_subject ? Expression{} : writer_.value(check.subject);
    for (const Operation* step : check.path) {
      if (step->method == nullptr) {
        actual = writer_.observed(std::move(actual), *step);
      } else if (!dialect_.uses_mockito) {
        actual = MockWriter(writer_).question(std::move(actual), *step);
        if (step != check.path.back()) actual = javasource::cast(names_.of(step->result), std::move(actual));
      } else if (step->kind == Operation::Kind::Calls) {
        return add_verification(assertion, actual);
      } else {
        const auto captor =
            std::ranges::find(captors_, start_of(check, step), &std::pair<Check, std::string>::first);
        if (captor == captors_.end()) return;
        actual = javasource::called(javasource::named(captor->second), "getValue");
      }
    }
    add_assertion(assertion, std::move(actual));
  }

  void expect_exception(int index) {
    const Statement& statement = test_[index];
    const bool is_invocation = statement.is_call() && statement.operation->kind != Operation::Kind::StandIn;
    const Expression action =
        is_invocation ? writer_.action(index)
                      : javasource::called(javasource::named("String"), "valueOf",
                                           {writer_.cast(statement.type, writer_.expression(index))});
    const TypeSyntax exception = names_.of(recorded_.exception);
    AssertionSyntax throws{Claim::Throws, javasource::lambda("", action),
                           javasource::class_literal(exception)};
    std::optional<AssertionSyntax> message;
    if (!recorded_.message.empty()) {
      throws.message = javasource::literal(javasource::string_literal(recorded_.message));
      message = {Claim::Equal,
                 javasource::called(javasource::named(javasource::thrown_variable), "getMessage"),
                 throws.message};
    }
    if (!dialect_.has_assert_throws()) {
      steps_.push_back({javasource::TrySyntax{
          action, exception, message ? std::optional(javasource::assertion_call(*message)) : std::nullopt,
          recorded_.exception->is("java/lang/Throwable") || recorded_.exception->is("java/lang/Error")}});
      return;
    }
    if (dialect_.is_fluent()) message.reset();
    steps_.push_back(
        {StatementSyntax{message ? std::optional(exception) : std::nullopt, javasource::thrown_variable,
                         javasource::assertion_call(std::move(throws), dialect_.assertions)}});
    if (message) steps_.push_back({*message});
  }

  const RecordedTest& recorded_;
  const Test& test_;
  Operations& operations_;
  TypeNames& names_;
  Dialect dialect_;
  const std::vector<std::string>& fields_;
  ExpressionWriter writer_;
  UniqueNames variables_;
  std::vector<std::pair<Check, std::string>> captors_;  // by the check of their argument
  std::vector<StepSyntax> steps_;
};

}  // namespace

std::vector<StepSyntax> write_body(const RecordedTest& recorded, Operations& operations, TypeNames& names,
                                   Dialect dialect, Generics generics,
                                   const std::vector<std::string>& fields) {
  return BodyWriter(recorded, operations, names, dialect, generics, fields).run();
}

}  // namespace joulegate::generator

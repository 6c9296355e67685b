#include "generator/junit/body_writer.hpp"

#include <algorithm>

#include "generator/junit/assertion_writer.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

class BodyWriter {
 public:
  BodyWriter(const RecordedTest& recorded, Operations& operations, TypeNames& names, Dialect dialect,
             Generics generics)
      : recorded_(recorded),
        test_(recorded.test),
        operations_(operations),
        names_(names),
        dialect_(dialect),
        writer_(test_, operations, names, dialect, generics) {}

  std::vector<StepSyntax> run() {
    std::size_t arranged = 0;
    for (int i = 0; i < length(test_); ++i) {
      if (i + 1 == length(test_)) arranged = steps_.size();
      if (recorded_.exception != nullptr && i + 1 == length(test_)) {
        expect_exception(i);
      } else {
        write_statement(i);
      }
    }
    const std::size_t acted = steps_.size();
    for (const Assertion& assertion : recorded_.assertions) {
      if (assertion.check.is_at_end) add_assertion(assertion, writer_.value(assertion.check.subject));
    }
    for (const std::size_t first : {arranged, acted}) {
      if (first == 0 || first >= steps_.size()) continue;
      steps_[first].starts_paragraph =
          first == arranged || !std::holds_alternative<AssertionSyntax>(steps_[first - 1].code);
    }
    return std::move(steps_);
  }

 private:
  void write_statement(int index) {
    const Statement& statement = test_[index];
    int uses = 0;
    bool needs_variable = false;
    for (const Statement& later : test_) {
      const auto count = std::ranges::count(later.inputs(), index);
      uses += static_cast<int>(count);
      // An answer is returned many times, and a receiver reads better with a name.
      needs_variable |= count > 0 && later.is_call() &&
                        (later.operation->kind == Operation::Kind::StandIn ||
                         (later.operation->has_receiver && later.inputs()[0] == index));
    }
    std::vector<const Assertion*> immediate;
    for (const Assertion& assertion : recorded_.assertions) {
      if (assertion.check.subject != index) continue;
      if (!assertion.check.is_at_end) immediate.push_back(&assertion);
      needs_variable |= assertion.check.is_at_end;
    }

    using enum Operation::Kind;
    Expression expression = writer_.expression(index);
    const Operation::Kind kind = statement.is_call() ? statement.operation->kind : Constructor;
    const bool is_constant = statement.is_constant() || is_boxing(statement) || kind == GetStatic;
    const bool is_fresh_value =
        !statement.is_call() || (operations_.types().classes().is_in_jdk(statement.operation->owner->name) &&
                                 !statement.operation->has_receiver && kind != StandIn &&
                                 statement.type->arguments.empty() && has_only_literal_inputs(statement));
    const bool can_stand_alone = statement.is_call() && kind != GetField && kind != StandIn;
    if (immediate.empty() && (is_constant || (is_fresh_value && uses == 1 && !needs_variable))) {
      writer_.set_value(index, std::move(expression));
    } else if (uses == 0 && !needs_variable && can_stand_alone && immediate.size() <= 1 && !is_constant) {
      if (immediate.empty()) steps_.push_back({StatementSyntax{.expression = writer_.action(index)}});
      if (!immediate.empty()) add_assertion(*immediate[0], std::move(expression), writer_.action(index));
    } else {
      const std::string variable = variables_.take(variable_name(test_, index, variables_), "");
      writer_.set_value(index, javasource::named(variable));
      steps_.push_back({StatementSyntax{writer_.variable_type(index), variable, std::move(expression),
                                        !dialect_.has_lambdas()}});
      for (const Assertion* assertion : immediate) add_assertion(*assertion, writer_.value(index));
    }
  }

  // Moving a call to where its result is used must not let it see later changes.
  bool has_only_literal_inputs(const Statement& statement) const {
    return std::ranges::all_of(statement.inputs(), [&](int input) {
      const auto is_user = [&](const Statement& other) {
        return std::ranges::count(other.inputs(), input) > 0;
      };
      return test_[input].is_literal() && (test_[input].kind != Statement::Kind::NumberArray ||
                                           std::ranges::count_if(test_, is_user) == 1);
    });
  }

  void add_assertion(const Assertion& assertion, Expression subject,
                     std::optional<Expression> fallback = {}) {
    steps_.push_back(
        {write_assertion(assertion, std::move(subject), test_, writer_, operations_), std::move(fallback)});
  }

  void expect_exception(int index) {
    const Statement& statement = test_[index];
    const bool is_invocation = statement.is_call() && statement.operation->kind != Operation::Kind::StandIn;
    const Expression action =
        is_invocation ? writer_.action(index)
                      : javasource::called(javasource::named("String"), "valueOf",
                                           {writer_.cast(statement.type, writer_.expression(index))});
    const TypeSyntax exception = names_.of(recorded_.exception);
    std::optional<AssertionSyntax> message;
    if (!recorded_.message.empty()) {
      message = {Claim::Equal,
                 javasource::called(javasource::named(javasource::thrown_variable), "getMessage"),
                 javasource::literal(javasource::string_literal(recorded_.message))};
    }
    if (!dialect_.has_assert_throws()) {
      steps_.push_back({javasource::TrySyntax{
          action, exception, message ? std::optional(javasource::assertion_call(*message)) : std::nullopt,
          recorded_.exception->is("java/lang/Throwable") || recorded_.exception->is("java/lang/Error")}});
      return;
    }
    steps_.push_back(
        {StatementSyntax{message ? std::optional(exception) : std::nullopt, javasource::thrown_variable,
                         javasource::assertion_call({Claim::Throws, javasource::lambda("", action),
                                                     javasource::class_literal(exception)})}});
    if (message) steps_.push_back({*message});
  }

  const RecordedTest& recorded_;
  const Test& test_;
  Operations& operations_;
  TypeNames& names_;
  Dialect dialect_;
  ExpressionWriter writer_;
  UniqueNames variables_;
  std::vector<StepSyntax> steps_;
};

}  // namespace

std::vector<StepSyntax> write_body(const RecordedTest& recorded, Operations& operations, TypeNames& names,
                                   Dialect dialect, Generics generics) {
  return BodyWriter(recorded, operations, names, dialect, generics).run();
}

}  // namespace joulegate::generator

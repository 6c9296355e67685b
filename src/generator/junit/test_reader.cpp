#include "generator/junit/test_reader.hpp"

#include <algorithm>

#include "generator/junit/test_names.hpp"
#include "generator/junit/written_values.hpp"

namespace joulegate::generator {
namespace {

using Kind = Expression::Kind;
using ValueKind = Value::Kind;

class TestReader {
 public:
  TestReader(Operations& operations, const std::vector<std::string>& imports)
      : operations_(operations), imports_(imports), reader_(operations, imports) {}

  RecordedTest run(const TestSyntax& syntax) {
    for (const StatementSyntax& statement : syntax.statements) {
      const Expression& expression = statement.expression;
      const std::optional<AssertionSyntax> assertion = javasource::assertion_in(expression);
      if (result_.exception != nullptr) {
        require(assertion && assertion->claim == Claim::Equal);
        result_.message = value_claimed_by(*assertion).items;
      } else if (assertion) {
        assertion->claim == Claim::Throws ? read_exception(*assertion) : read_assertion(*assertion);
      } else {
        const int value =
            reader_.read(expression, statement.type ? reader_.type_of(*statement.type) : nullptr);
        if (statement.type) reader_.declare(statement.variable, value);
      }
    }
    result_.test = std::move(reader_.test());
    if (result_.test.empty()) throw Unresolved("it calls nothing");
    while (fold_observer(syntax.name)) {
    }
    return std::move(result_);
  }

 private:
  static void require(bool holds) {
    if (!holds) throw Unresolved("it has an assertion that joulegate does not write");
  }

  // A getter in a closing assertion only looks at what the tested call did.
  bool fold_observer(const std::string& test_name) {
    const int position = length(result_.test) - 1;
    const Statement last = result_.test.back();
    if (result_.exception != nullptr || !last.is_call() || !last.operation->has_receiver ||
        last.input_count != 1 || last.operation->kind == Operation::Kind::Constructor ||
        is_generated_name(test_name, call_phrase(last.operation->member->name, ""))) {
      return false;
    }
    const auto is_about_it = [&](const Assertion& each) { return each.check.subject == position; };
    if (std::ranges::count_if(result_.assertions, is_about_it) != 1) return false;
    auto& [check, value, by_hash] = *std::ranges::find_if(result_.assertions, is_about_it);
    if (check.chained != nullptr || value.kind == ValueKind::Receiver) return false;
    check = {last.inputs()[0], last.operation, check.observer, true};
    result_.test.pop_back();
    return true;
  }

  void read_exception(const AssertionSyntax& assertion) {
    const Expression exception = assertion.expected.value_or(Expression{});
    require(exception.kind == Kind::ClassLiteral && assertion.actual.kind == Kind::Lambda &&
            assertion.actual.parts.size() == 1);
    reader_.read(assertion.actual.parts[0]);
    result_.exception = reader_.type_of(exception.type);
  }

  Value value_claimed_by(const AssertionSyntax& assertion) {
    if (const std::optional<Value> implied = implied_value(assertion.claim)) return *implied;
    return expected_value(assertion.expected.value_or(Expression{}));
  }

  // An expected value is read as a little test of its own.
  Value expected_value(const Expression& expression) {
    ExpressionReader scratch(operations_, imports_);
    const int position = scratch.read(expression);
    const Statement& value = scratch.test()[position];
    if (value.kind == Statement::Kind::Number) return {ValueKind::Number, value.type->sort(), {value.bits}};
    if (value.kind == Statement::Kind::Text) return {ValueKind::Text, 0, *value.items};
    if (value.kind == Statement::Kind::NumberArray)
      return {ValueKind::Numbers, value.type->element()->sort(), *value.items};
    require(value.is_call());
    if (value.input_count == 0) {
      return {.kind = ValueKind::Constant,
              .class_name = value.type->name,
              .constant = value.operation->member->name};
    }
    const Statement& boxed = scratch.test()[value.inputs()[0]];
    require(boxed.kind == Statement::Kind::Number);
    return {ValueKind::Boxed, boxed.type->sort(), {boxed.bits}};
  }

  void read_assertion(const AssertionSyntax& assertion) {
    Value value = value_claimed_by(assertion);
    const Expression& actual = assertion.actual;
    const bool may_be_length =
        actual.kind == Kind::Select && actual.text == "length" && value.kind == ValueKind::Number;
    Test& test = reader_.test();
    int subject = reader_.read(may_be_length ? actual.parts[0] : actual);
    if (may_be_length && test[subject].type->is_array()) {
      value = {ValueKind::ManyObjects, 0, value.items};
    } else if (may_be_length) {
      reader_.declare("", subject);
      subject = reader_.read({Kind::Select, "length", {}, {{Kind::Name}}});
    }
    require(!test[subject].type->is_void());
    require(value.kind != ValueKind::Receiver ||
            (test[subject].is_call() && test[subject].operation->has_receiver));
    result_.assertions.push_back(
        {{.subject = subject, .is_at_end = subject + 1 < length(test)}, std::move(value)});
  }

  Operations& operations_;
  const std::vector<std::string>& imports_;
  ExpressionReader reader_;
  RecordedTest result_;
};

}  // namespace

RecordedTest read_test(const TestSyntax& syntax, Operations& operations,
                       const std::vector<std::string>& imports) {
  return TestReader(operations, imports).run(syntax);
}

}  // namespace joulegate::generator

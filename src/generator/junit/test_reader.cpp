#include "generator/junit/test_reader.hpp"

#include <algorithm>

#include "generator/junit/test_names.hpp"
#include "generator/junit/value_syntax.hpp"
#include "generator/junit/written_values.hpp"
#include "generator/testcase/files.hpp"
#include "generator/testcase/libraries.hpp"
#include "javasource/literal_reader.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

class TestReader {
 public:
  TestReader(Operations& operations, const std::vector<std::string>& imports)
      : operations_(operations), reader_(operations, imports), test_(reader_.test()) {}

  RecordedTest run(const TestSyntax& syntax) {
    for (const StatementSyntax& statement : syntax.statements) read_statement(statement);
    while (length(test_) > std::max(thrower_, 0) + 1 &&
           fold_observer(javasource::name_from_source(syntax.name))) {
    }
    if (test_.empty()) throw Unresolved("it calls nothing");
    if (length(test_) > max_statements) throw Unresolved("it is too long");
    require(thrower_ < 0 || thrower_ + 1 == length(test_));
    require(
        std::ranges::none_of(test_, [](const Statement& each) { return each.is(Operation::Kind::Calls); }));
    join_verifications();
    for (const auto& [stub, pattern] : reader_.stub_patterns())
      result_.assertions.push_back({{stub, {}, true}, {.kind = Value::Kind::Calls, .parts = {pattern}}});
    result_.test = std::move(test_);
    return std::move(result_);
  }

 private:
  static void require(bool holds) {
    if (!holds) throw Unresolved("it has an assertion that joulegate does not write");
  }

  void read_statement(const StatementSyntax& statement) {
    if (reader_.declare_captor(statement)) return;
    if (auto verification = reader_.read_verification(statement.expression))
      return result_.assertions.push_back({{verification->position}, std::move(verification->calls)});
    const std::optional<AssertionSyntax> assertion = javasource::assertion_in(statement.expression);
    require(assertion || thrower_ < 0);
    if (!assertion) {
      reader_.read(statement);
    } else if (assertion->claim == Claim::Throws) {
      read_exception(*assertion);
    } else if (thrower_ >= 0 && assertion->actual.text == "getMessage" &&
               assertion->actual.parts[0].text == javasource::thrown_variable) {
      result_.message = value_claimed_by(*assertion).items;
    } else {
      read_assertion(*assertion);
    }
  }

  // What the test's last statement is as a step of a path; else null.
  const Operation* last_as_observer() {
    const Statement& last = test_.back();
    if (!last.is_call() || last.is(Operation::Kind::Constructor) || last.is(Operation::Kind::Stub))
      return nullptr;
    if (last.is(Operation::Kind::Fixture) || reads_lines(*last.operation) ||
        (last.operation->has_receiver && last.input_count == 1))
      return last.operation;
    if (last.input_count != 2 || !has_word(" get resolve ", last.operation->member->name) ||
        last.inputs()[1] != length(test_) - 2)
      return nullptr;
    const Statement& place = test_[last.inputs()[1]];
    const Type* owner = test_[last.inputs()[0]].type;
    if (place.kind == Statement::Kind::Text)
      return operations_.element(owner, std::string(place.items->begin(), place.items->end()));
    return place.kind == Statement::Kind::Number ? operations_.element(owner, static_cast<int>(place.bits))
                                                 : nullptr;
  }

  // A getter in a closing assertion only looks at what the tested call did.
  bool fold_observer(const std::string& test_name) {
    const int position = length(test_) - 1;
    const Statement last = test_.back();
    const Operation* observer = last_as_observer();
    if (observer == nullptr) return false;
    const bool may_be_tested = thrower_ < 0 && last.operation->uses_member();
    if (may_be_tested && (tested_position(test_) != position ||
                          is_generated_name(test_name, call_phrase(last.operation->member->name, ""))))
      return false;
    const auto is_about_it = [&](const Assertion& each) { return each.check.subject == position; };
    if (std::ranges::count_if(result_.assertions, is_about_it) != 1 || reader_.has_variable_for(position))
      return false;
    auto& [check, value, by_hash] = *std::ranges::find_if(result_.assertions, is_about_it);
    if (value.kind == Value::Kind::Receiver) return false;
    check.subject = last.input_count == 0 ? Check::no_subject : last.inputs()[0];
    check.path.insert(check.path.begin(), observer);
    check.is_at_end = true;
    test_.resize(position - (observer->kind == Operation::Kind::Element ? 1 : 0));
    return true;
  }

  // Several verifications of one method are one check.
  void join_verifications() {
    std::vector<Assertion> joined;
    for (Assertion& assertion : result_.assertions) {
      const auto same = std::ranges::find(joined, assertion.check, &Assertion::check);
      if (same == joined.end() || assertion.value.kind != Value::Kind::Calls) {
        joined.push_back(std::move(assertion));
      } else {
        append(same->value.parts, assertion.value.parts);
      }
    }
    result_.assertions = std::move(joined);
  }

  void read_exception(const AssertionSyntax& assertion) {
    const Expression exception = assertion.expected.value_or(Expression{});
    require(exception.kind == Expression::Kind::ClassLiteral &&
            assertion.actual.kind == Expression::Kind::Lambda && assertion.actual.parts.size() == 1 &&
            thrower_ < 0);
    reader_.read(assertion.actual.parts[0]);
    thrower_ = length(test_) - 1;
    result_.exception = reader_.type_of(exception.type);
    if (assertion.message) result_.message = read_value(*assertion.message, reader_).items;
  }

  Value value_claimed_by(const AssertionSyntax& assertion) {
    if (const std::optional<Value> implied = implied_value(assertion.claim);
        implied && assertion.claim != Claim::Same)
      return *implied;
    return read_value(assertion.expected.value_or(Expression{}), reader_);
  }

  void read_assertion(const AssertionSyntax& assertion) {
    constexpr std::int64_t most_calls = 1000;
    Value value = value_claimed_by(assertion);
    const Expression& actual = assertion.actual;
    const bool may_be_length = actual.kind == Expression::Kind::Select && actual.text == "length" &&
                               value.kind == Value::Kind::Number;
    int subject = reader_.read(may_be_length ? actual.parts[0] : actual);
    if (may_be_length && test_[subject].type->is_array()) {
      value = {Value::Kind::ManyObjects, 0, value.items};
    } else if (may_be_length) {
      reader_.declare("", subject);
      subject = reader_.read({Expression::Kind::Select, "length", {}, {{Expression::Kind::Name}}});
      reader_.declare("", -1);
    }
    const Statement& statement = test_[subject];
    if (statement.is(Operation::Kind::Calls)) {
      require(value.kind == Value::Kind::Number && value.items[0] >= 0 && value.items[0] < most_calls);
      value = {.kind = Value::Kind::Calls, .parts = std::vector<Value>(value.items[0])};
    }
    require(!statement.type->is_void() || value.kind == Value::Kind::Calls);
    if (value.kind == Value::Kind::Same && statement.is(Operation::Kind::Method) &&
        is_receiver(value, statement))
      value = {Value::Kind::Receiver};
    result_.assertions.push_back(
        {{.subject = subject, .is_at_end = subject + 1 < length(test_)}, std::move(value)});
  }

  bool is_receiver(const Value& same, const Statement& call) const {
    const Statement& receiver = test_[call.inputs()[0]];
    if (!same.items.empty()) return same.items[0] == call.inputs()[0];
    return receiver.is(Operation::Kind::Fixture) && receiver.operation->name == same.constant;
  }

  Operations& operations_;
  ExpressionReader reader_;
  Test& test_;
  RecordedTest result_;
  int thrower_ = -1;  // the statement that is expected to throw
};

}  // namespace

RecordedTest read_test(const TestSyntax& syntax, Operations& operations,
                       const std::vector<std::string>& imports) {
  return TestReader(operations, imports).run(syntax);
}

}  // namespace joulegate::generator

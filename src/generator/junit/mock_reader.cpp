// The part of ExpressionReader that reads mocks, stubs and verifications: the reverse of mock_writer.hpp.
#include <algorithm>

#include "generator/junit/expression_reader.hpp"
#include "generator/junit/helpers.hpp"
#include "generator/junit/value_syntax.hpp"
#include "generator/junit/written_values.hpp"
#include "javasource/literal_reader.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

bool is_bare_call(const Expression& expression, std::string_view start) {
  return expression.kind == Expression::Kind::BareCall && expression.text.starts_with(start);
}

bool is_call_on(const Expression& expression, std::string_view name) {
  return expression.kind == Expression::Kind::Call && expression.parts[0].kind == Expression::Kind::Name &&
         expression.parts[0].text == name;
}

void require_form(bool holds) {
  if (!holds) throw Unresolved("it uses a mock in a way that joulegate does not write");
}

int small_literal(const Expression& expression) {
  constexpr std::int64_t largest = 1000;
  const std::optional<Value> value = written_value(expression);
  require_form(value && value->kind == Value::Kind::Number && value->items[0] >= 0 &&
               value->items[0] < largest);
  return static_cast<int>(value->items[0]);
}

std::string unquoted(const Expression& expression) {
  require_form(expression.kind == Expression::Kind::Literal && expression.text.size() > 2);
  return javasource::name_from_source(
      std::string_view(expression.text).substr(1, expression.text.size() - 2));
}

}  // namespace

// Null where the syntax does not tell.
const Type* ExpressionReader::type_of_matcher(const Expression& argument) {
  if (argument.kind == Expression::Kind::Cast) return type_of(argument.type);
  if (argument.kind == Expression::Kind::Call && captors_.contains(argument.parts[0].text))
    return captors_[argument.parts[0].text].type;
  if (is_bare_call(argument, "eq") && argument.parts.size() == 1) return type_of_matcher(argument.parts[0]);
  if (argument.kind == Expression::Kind::BareCall) {
    if (!argument.parts.empty()) return type_of(argument.parts[0].type);
    const char sort =
        argument.text.starts_with("any") ? primitive_sort(lower_first(argument.text.substr(3))) : '\0';
    return sort != 0 ? types_.primitive(sort) : argument.text == "anyString" ? types_.string() : nullptr;
  }
  using enum Value::Kind;
  const Value value = read_value(argument, *this);
  switch (value.kind) {
    case Number: return types_.primitive(value.sort);
    case Boxed: return types_.named(wrapper_class(value.sort));
    case Text: return types_.string();
    case Parsed:
    case Constant: return types_.named(value.class_name);
    case Class: return types_.named("java/lang/Class");
    case List: return types_.named("java/util/List");
    case Set: return types_.named("java/util/Set");
    case Map: return types_.named("java/util/Map");
    case Same:
      return value.items.empty() ? operations_.field(value.constant)->result : test_[value.items[0]].type;
    default: return nullptr;
  }
}

// `given` has a type or null for each argument. Without it, any number will do.
const Operation& ExpressionReader::mocked_method(const Type* mock, const std::string& name,
                                                 const std::optional<std::vector<const Type*>>& given) {
  const Operation* best = nullptr;
  int best_score = -1;
  for (const DeclaredMember& candidate : operations_.instance_methods(mock->name)) {
    const Operation* call = candidate.member->name == name ? operations_.call(mock, candidate) : nullptr;
    if (call == nullptr) continue;
    const std::size_t count = call->inputs.size() - 1;
    const bool is_spread =
        candidate.member->has(bytecode::access::Varargs) && call->inputs.back()->is_array();
    int score = !given || (is_spread ? given->size() + 1 >= count : given->size() == count)
                    ? (is_spread ? 0 : 1)
                    : -1;
    for (std::size_t i = 0; given && i < given->size() && score >= 0; ++i) {
      const bool is_variable = is_spread && i + 1 >= count;
      const Type* parameter = is_variable ? call->inputs.back()->element() : call->inputs[i + 1];
      const Type* type = (*given)[i];
      if (type == nullptr || (is_variable && type->erased == call->inputs.back()->erased)) continue;
      if (type->is_primitive() && !parameter->is_primitive())
        type = types_.named(wrapper_class(type->sort()));
      const bool fits = types_.is_assignable(type->erased, parameter->erased) ||
                        types_.is_assignable(type->erased, call->declared.at(std::min(i + 1, count)));
      score = !fits ? -1 : score + ((*given)[i]->erased == parameter->erased ? 2 : 0);
    }
    if (score > best_score) best = call;
    best_score = std::max(best_score, score);
  }
  if (best == nullptr) throw Unresolved(name + " is gone or has changed");
  return *best;
}

// Of `mock.method(matchers)`, whatever stands in the place of the mock.
std::pair<const Operation*, Value> ExpressionReader::read_pattern(const Type* mock, const Expression& call) {
  require_form(call.kind == Expression::Kind::Call);
  std::vector<const Type*> given;
  Value pattern{Value::Kind::Array};
  for (const Expression& argument : std::span(call.parts).subspan(1)) {
    given.push_back(type_of_matcher(argument));
    const Expression& bare = without_casts(argument);
    Value value;
    if (is_bare_call(bare, "isNull")) value = {Value::Kind::Null};
    if (is_bare_call(bare, "eq") && bare.parts.size() == 1) value = read_value(bare.parts[0], *this);
    if (bare.kind != Expression::Kind::BareCall && bare.text != "capture")
      value = read_value(argument, *this);
    if (value.kind == Value::Kind::Number) value.kind = Value::Kind::Boxed;
    pattern.parts.push_back(std::move(value));
  }
  return {&mocked_method(mock, javasource::name_from_source(call.text), given), std::move(pattern)};
}

int ExpressionReader::read_mock(const Expression& expression) {
  const int position = read(expression);
  require_form(test_[position].is_mock());
  return position;
}

int ExpressionReader::add_stub(int mock, const Operation& method,
                               const std::vector<const Expression*>& answers) {
  require_form(!answers.empty() && answers.size() <= 2);
  if (answers[0]->kind == Expression::Kind::Lambda || answers[0]->text == "FIRST_ARGUMENT") {
    require_form(method.inputs.size() > 1);
    return apply(operations_.stub(method, Reply::FirstArgument, method.result), mock, {});
  }
  std::vector<Argument> given;
  for (const Expression* answer : answers) {
    const bool is_null = without_casts(*answer).text == "null";
    given.push_back({answer, nullptr, is_null ? -1 : read(*answer, method.result)});
  }
  const Type* type = given[0].position >= 0 ? test_[given[0].position].type : method.result;
  const bool throws = types_.classes().inherits(type->name, "java/lang/Throwable");
  const Reply reply = throws ? Reply::Throw : given.size() == 2 ? Reply::ReturnTwo : Reply::Return;
  return apply(operations_.stub(method, reply, throws ? type : method.result), mock, given);
}

std::optional<int> ExpressionReader::read_mockito_stub(const Expression& expression) {
  // Either when(mock.call()).thenX().thenX(), or doX().doX().when(mock).call().
  const bool is_do_form = expression.parts[0].kind == Expression::Kind::Call &&
                          expression.parts[0].text == "when" && expression.parts[0].parts.size() == 2;
  const Expression* link = is_do_form ? &expression.parts[0].parts[0] : &expression;
  std::vector<const Expression*> answers;
  for (; link->kind == Expression::Kind::Call && link->text.starts_with(is_do_form ? "do" : "then") &&
         link->parts.size() == 2;
       link = &link->parts[0])
    answers.insert(answers.begin(), &link->parts[1]);
  if (!is_bare_call(*link, is_do_form ? "do" : "when") || link->parts.size() != 1) return std::nullopt;
  if (is_do_form) answers.insert(answers.begin(), &link->parts[0]);
  const Expression& call = is_do_form ? expression : link->parts[0];
  require_form(call.kind == Expression::Kind::Call);
  const int mock = read_mock(is_do_form ? expression.parts[0].parts[1] : call.parts[0]);
  auto [method, pattern] = read_pattern(test_[mock].type, call);
  const int stub = add_stub(mock, *method, answers);
  stub_patterns_[stub] = std::move(pattern);
  return stub;
}

std::optional<int> ExpressionReader::read_fake_call(const Expression& expression, const Type* wanted) {
  const std::vector<Expression>& parts = expression.parts;
  require_form(parts.size() >= 3);
  const int mock = read_mock(parts[1]);
  const Operation* method = &mocked_method(test_[mock].type, unquoted(parts[2]), std::nullopt);
  if (expression.text == "count") return apply(operations_.calls_of(*method), mock, {});
  require_form(parts.size() >= 4);
  if (expression.text == "answer")
    return add_stub(mock, *method,
                    parts.size() == 5 ? std::vector{&parts[3], &parts[4]} : std::vector{&parts[3]});
  const int index = small_literal(parts[3]);
  // Of overloads, the one that has such a parameter.
  const Operation* argument = operations_.argument_of(*method, index);
  for (const DeclaredMember& other : operations_.instance_methods(test_[mock].type->name)) {
    const Operation* call =
        other.member->name == method->member->name ? operations_.call(test_[mock].type, other) : nullptr;
    const Operation* candidate = call != nullptr ? operations_.argument_of(*call, index) : nullptr;
    if (candidate != nullptr &&
        (argument == nullptr ||
         candidate->result->erased == (wanted != nullptr ? wanted->erased : types_.object())))
      argument = candidate;
  }
  return apply(argument, mock, {});
}

std::optional<int> ExpressionReader::read_use_of_mock(const Expression& expression, const Type* wanted) {
  const bool is_fake = is_call_on(expression, fake_name);
  if (is_bare_call(expression, "mock") || (is_fake && expression.text == "of")) {
    require_form(!expression.parts.empty() && expression.parts.back().kind == Expression::Kind::ClassLiteral);
    const Type* type = type_of(expression.parts.back().type);
    return apply(operations_.mock(wanted != nullptr && wanted->erased == type ? wanted : type), -1, {});
  }
  if (expression.kind != Expression::Kind::Call) return std::nullopt;
  if (is_fake) return read_fake_call(expression, wanted);
  const auto captor = captors_.find(expression.parts[0].text);
  if (captor == captors_.end() || !is_call_on(expression, captor->first))
    return read_mockito_stub(expression);
  return apply(captor->second.argument, read_mock(captor->second.mock), {});
}

bool ExpressionReader::declare_captor(const StatementSyntax& statement) {
  if (!statement.type || !statement.type->name.ends_with("ArgumentCaptor") ||
      statement.type->arguments.size() != 1)
    return false;
  captors_[statement.variable] = {type_of(statement.type->arguments[0])};
  return true;
}

std::optional<ExpressionReader::Verification> ExpressionReader::read_verification(
    const Expression& expression) {
  if (expression.kind != Expression::Kind::Call || !is_bare_call(expression.parts[0], "verify"))
    return std::nullopt;
  const std::vector<Expression>& verified = expression.parts[0].parts;
  require_form(!verified.empty());
  const int mock = read_mock(verified[0]);
  auto [method, pattern] = read_pattern(test_[mock].type, expression);
  for (std::size_t i = 1; i < expression.parts.size(); ++i) {
    const Expression& argument = expression.parts[i];
    if (argument.kind != Expression::Kind::Call || !captors_.contains(argument.parts[0].text)) continue;
    Captor& captor = captors_[argument.parts[0].text];
    captor.mock = verified[0];
    captor.argument = operations_.argument_of(*method, static_cast<int>(i) - 1);
  }
  const int times = verified.size() == 1        ? 1
                    : verified[1].parts.empty() ? 0
                                                : small_literal(verified[1].parts[0]);
  return Verification{apply(operations_.calls_of(*method), mock, {}),
                      {.kind = Value::Kind::Calls, .parts = std::vector(times, pattern)}};
}

}  // namespace joulegate::generator

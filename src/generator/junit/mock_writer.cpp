#include "generator/junit/mock_writer.hpp"

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "generator/junit/call_patterns.hpp"
#include "generator/junit/helpers.hpp"
#include "generator/junit/value_syntax.hpp"
#include "generator/testcase/libraries.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

Expression on_fake(const std::string& method, std::vector<Expression> arguments) {
  return javasource::called(javasource::named(fake_name), method, std::move(arguments));
}

Expression quoted_name(const Operation& operation) {
  return javasource::literal('"' + javasource::ascii_name(operation.member->name) + '"');
}

bool has_wildcard(const Type* type) {
  return type->kind == Type::Kind::Wildcard || std::ranges::any_of(type->arguments, has_wildcard);
}

// Then thenReturn may not take the answer: nothing in the call tells the compiler its result's type.
bool has_unsettled_result(const Operation& method) {
  const bool is_generic =
      bytecode::text_attribute(*method.owner, *method.member, "Signature").starts_with('<');
  const auto settles_it = [&](const Type* input) {
    return input->is("java/lang/Class") || input == method.result;
  };
  return has_wildcard(method.result) || (is_generic && std::ranges::none_of(method.inputs, settles_it));
}

// With an `input`, one that has another type there.
bool has_twin_of_same_arity(const Operation& method, Operations& operations, std::size_t input = 0) {
  const auto is_twin = [&](const DeclaredMember& other) {
    const Operation* call =
        other.member->name == method.member->name ? operations.call(method.through, other) : nullptr;
    return call != nullptr && call->inputs.size() == method.inputs.size() &&
           !std::ranges::equal(call->inputs, method.inputs, {}, &Type::erased, &Type::erased) &&
           other.member != method.member &&
           (input == 0 || call->inputs[input]->erased != method.inputs[input]->erased);
  };
  return std::ranges::any_of(operations.instance_methods(method.through->name), is_twin);
}

}  // namespace

Expression MockWriter::mockito(const std::string& method, std::vector<Expression> arguments) {
  writer_.names().import_static("org.mockito.Mockito", method);
  return javasource::bare_call(method, std::move(arguments));
}

Expression MockWriter::matcher(const std::string& method, std::vector<Expression> arguments) {
  writer_.names().import_static("org.mockito.ArgumentMatchers", method);
  return javasource::bare_call(method, std::move(arguments));
}

Expression MockWriter::mock(const Type* type) {
  Expression literal = javasource::class_literal(writer_.type(type->erased));
  return writer_.dialect().uses_mockito ? mockito("mock", {std::move(literal)})
                                        : on_fake("of", {std::move(literal)});
}

// Whether the compiler takes the written value for the parameter.
bool MockWriter::can_state(const Value& value, const Type* parameter) {
  using enum Value::Kind;
  if (!is_writable(value, writer_.operations()) || value.kind == ManyNumbers || value.kind == ManyObjects)
    return false;
  Types& types = writer_.types();
  if (value.kind == Array)
    return parameter->is_array() &&
           (parameter->element() == types.string() || parameter->element() == types.object());
  if (value.kind == Same) {
    const Type* type = value.items.empty() ? writer_.operations().field(value.constant)->result
                                           : writer_.test()[value.items[0]].type;
    return types.is_assignable(type, parameter);
  }
  const bool is_container = value.kind == List || value.kind == Set || value.kind == Map;
  return !is_container || has_word(" Object Iterable Collection List Set Map ", simple_name(parameter->name));
}

Expression MockWriter::anything(const Value& value, const Type* parameter, bool must_be_typed) {
  if (parameter->is_primitive())
    return matcher("any" + camel_case(javasource::primitive_name(parameter->sort())));
  const bool is_object = value.kind != Value::Kind::Unknown;
  if (is_object && parameter == writer_.types().string()) return matcher("anyString");
  const Type* actual = writer_.types().named(value.class_name);
  const bool says_more = parameter == writer_.types().object() && !must_be_typed &&
                         value.kind == Value::Kind::Object && !is_jdk_name(value.class_name) &&
                         writer_.operations().can_name(actual);
  if (says_more || (is_object && parameter->erased == parameter && !parameter->is("java/lang/Class") &&
                    (must_be_typed || parameter != writer_.types().object())))
    return matcher("any", {javasource::class_literal(writer_.type(says_more ? actual : parameter))});
  return must_be_typed ? writer_.cast(parameter, matcher("any")) : matcher("any");
}

// Mockito takes either values or matchers, and not both.
std::vector<Expression> MockWriter::arguments(const Operation& method, const std::optional<Value>& pattern,
                                              const std::map<int, std::string>& captors) {
  const std::vector<Value> given = pattern ? pattern->parts : std::vector<Value>(method.inputs.size() - 1);
  const bool is_spread =
      pattern && method.member->has(bytecode::access::Varargs) && method.inputs.back()->is_array();
  const auto is_variable = [&](std::size_t i) { return is_spread && i + 2 >= method.inputs.size(); };
  const auto parameter_at = [&](std::size_t i) {
    return is_variable(i) ? method.inputs.back()->element() : method.inputs.at(i + 1);
  };
  bool needs_matchers = !captors.empty();
  for (std::size_t i = 0; i < given.size(); ++i) needs_matchers |= !can_state(given[i], parameter_at(i));
  const bool is_overloaded = has_twin_of_same_arity(method, writer_.operations());
  std::vector<Expression> parts;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Value& value = given[i];
    const Type* parameter = parameter_at(i);
    if (const auto captor = captors.find(static_cast<int>(i)); captor != captors.end()) {
      parts.push_back(javasource::called(javasource::named(captor->second), "capture"));
    } else if (!can_state(value, parameter)) {
      parts.push_back(anything(value, parameter, is_overloaded || is_variable(i)));
    } else if (value.kind == Value::Kind::Null) {
      Expression null = needs_matchers ? matcher("isNull") : write_value(value, writer_);
      parts.push_back(is_overloaded || is_variable(i) ? writer_.cast(parameter, std::move(null))
                                                      : std::move(null));
    } else {
      const bool is_boxed = value.kind == Value::Kind::Boxed && is_overloaded && !parameter->is_primitive();
      Expression written =
          is_boxed ? writer_.boxed(value.sort, value.items[0]) : write_value(value, writer_, parameter);
      if (needs_matchers) written = matcher("eq", {std::move(written)});
      const bool could_mean_twin = !is_variable(i) && parameter == writer_.types().object() &&
                                   has_twin_of_same_arity(method, writer_.operations(), i + 1);
      parts.push_back(could_mean_twin ? writer_.cast(parameter, std::move(written)) : std::move(written));
    }
  }
  return parts;
}

Expression MockWriter::fake_stub(const Statement& stub) {
  std::vector<Expression> parts{writer_.value(stub.inputs()[0]), quoted_name(*stub.operation)};
  for (const int answer : stub.inputs().subspan(1)) parts.push_back(writer_.unboxed(answer));
  if (stub.operation->reply == Reply::FirstArgument)
    parts.push_back(javasource::selected(javasource::named(fake_name), "FIRST_ARGUMENT"));
  return on_fake("answer", std::move(parts));
}

Expression MockWriter::stub(const Statement& stub, const std::vector<Value>& calls) {
  using javasource::called;
  if (!writer_.dialect().uses_mockito) return fake_stub(stub);
  const Operation& method = *stub.operation->method;
  const Reply reply = stub.operation->reply;
  const std::string verb = reply == Reply::Throw           ? "Throw"
                           : reply == Reply::FirstArgument ? "Answer"
                                                           : "Return";
  std::vector<Expression> answers;
  for (const int answer : stub.inputs().subspan(1)) answers.push_back(writer_.unboxed(answer));
  if (reply == Reply::FirstArgument)
    answers.push_back(javasource::lambda(
        "call", called(javasource::named("call"), "getArgument", {javasource::literal("0")})));
  const auto call_on = [&](Expression mock) {
    return called(std::move(mock), javasource::ascii_name(method.member->name),
                  arguments(method, common_pattern(calls), {}));
  };
  const Expression& mock = writer_.value(stub.inputs()[0]);
  if (method.result->is_void() || writer_.is_erased() || (verb == "Return" && has_unsettled_result(method))) {
    Expression chain = mockito("do" + verb, {answers[0]});
    if (answers.size() > 1) chain = called(std::move(chain), "do" + verb, {answers[1]});
    return call_on(called(std::move(chain), "when", {mock}));
  }
  Expression chain = mockito("when", {call_on(mock)});
  for (Expression& answer : answers) chain = called(std::move(chain), "then" + verb, {std::move(answer)});
  return chain;
}

Expression MockWriter::verification(const Expression& mock, const Operation& method,
                                    const std::optional<Value>& pattern, int times,
                                    const std::map<int, std::string>& captors) {
  std::vector<Expression> verified{mock};
  if (times == 0) verified.push_back(mockito("never", {}));
  if (times > 1) verified.push_back(mockito("times", {javasource::literal(std::to_string(times))}));
  return javasource::called(mockito("verify", std::move(verified)),
                            javasource::ascii_name(method.member->name), arguments(method, pattern, captors));
}

StatementSyntax MockWriter::captor(const Operation& argument, const std::string& variable) {
  const Type* type = writer_.types().named("org/mockito/ArgumentCaptor", {argument.result});
  return {writer_.names().of(type), variable,
          javasource::called(writer_.class_name(type), "forClass",
                             {javasource::class_literal(writer_.type(argument.result->erased))})};
}

Expression MockWriter::question(Expression fake, const Operation& operation) {
  std::vector<Expression> parts{std::move(fake), quoted_name(operation)};
  if (operation.kind == Operation::Kind::Calls) return on_fake("count", std::move(parts));
  parts.push_back(javasource::literal(std::to_string(operation.index)));
  return on_fake("argument", std::move(parts));
}

}  // namespace joulegate::generator

#include "generator/junit/expression_writer.hpp"

#include "bytecode/descriptor.hpp"
#include "generator/junit/helpers.hpp"
#include "generator/junit/mock_writer.hpp"
#include "generator/junit/overloads.hpp"
#include "generator/junit/value_syntax.hpp"
#include "generator/testcase/files.hpp"
#include "javasource/literals.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

std::string parameter_letter(std::size_t index) {
  return index < 26 ? std::string(1, static_cast<char>('a' + index)) : "p" + std::to_string(index);
}

}  // namespace

bool is_boxing(const Statement& statement) {
  return statement.is_call() && statement.operation->member->name == "valueOf" &&
         unboxed_sort(statement.operation->owner->name) != 0;
}

Expression ExpressionWriter::expression(int position) {
  using enum Statement::Kind;
  const Statement& statement = test_[position];
  switch (statement.kind) {
    case Null: return javasource::literal("null");
    case Number:
      return javasource::literal(javasource::number_literal(statement.type->sort(), statement.bits));
    case Text: return javasource::literal(javasource::string_literal(*statement.items));
    case NumberArray:
      return javasource::literal(
          javasource::array_literal(statement.type->element()->sort(), *statement.items));
    case ClassLiteral: return javasource::class_literal(names_.of(statement.literal));
    case Array: {
      Expression array{.kind = Expression::Kind::NewArray, .type = type(statement.type->erased)};
      for (const int input : statement.inputs()) array.parts.push_back(values_[input]);
      return array;
    }
    case Call: break;
  }
  return with_result_cast(*statement.operation, action(position));
}

Expression ExpressionWriter::action(int position) {
  using enum Operation::Kind;
  const Statement& statement = test_[position];
  const Operation& operation = *statement.operation;
  if (operation.kind == StandIn) return stand_in(statement);
  if (operation.kind == Mock) return MockWriter(*this).mock(statement.type);
  if (operation.kind == Stub) return MockWriter(*this).stub(statement, {});
  if (operation.kind == DirectExecutor) return javasource::literal(javasource::direct_executor);
  if (!operation.uses_member())
    return observed(operation.has_receiver ? values_[statement.inputs()[0]] : Expression{}, operation);
  if (std::optional<Expression> readable = readable_factory_call(test_, statement, *this))
    return std::move(*readable);
  const std::string member = javasource::ascii_name(operation.member->name);
  const bool has_no_options = is_file_writer(operation.owner->name, member) &&
                              test_[statement.inputs().back()].kind == Statement::Kind::Array &&
                              test_[statement.inputs().back()].input_count == 0;
  std::vector<Expression> given =
      has_no_options ? std::vector{values_[statement.inputs()[0]], values_[statement.inputs()[1]]}
                     : arguments(statement, statement.input_count);
  switch (operation.kind) {
    case Method: return javasource::called(receiver(statement), member, std::move(given));
    case StaticMethod: return javasource::called(class_name(operation.through), member, std::move(given));
    case GetStatic: return javasource::selected(class_name(operation.through), member);
    case GetField: return javasource::selected(receiver(statement), member);
    case SetField: return field_assignment(statement, std::move(given.at(0)));
    default: return creation(statement, std::move(given));
  }
}

const Expression& ExpressionWriter::unboxed(int position) const {
  const Statement& statement = test_[position];
  return values_[is_boxing(statement) && values_[position].kind == Expression::Kind::Call
                     ? statement.inputs()[0]
                     : position];
}

Expression ExpressionWriter::boxed(char sort, std::int64_t bits) {
  return javasource::called(class_name(types().named(wrapper_class(sort))), "valueOf",
                            {javasource::literal(javasource::number_literal(sort, bits))});
}

Expression ExpressionWriter::observed(Expression owner, const Operation& observer) {
  if (observer.kind == Operation::Kind::Fixture)
    return javasource::named(javasource::ascii_name(observer.name));
  const std::string member = javasource::ascii_name(observer.member->name);
  if (observer.kind == Operation::Kind::StaticMethod)
    return javasource::called(class_name(observer.through), member, {std::move(owner)});
  if (observer.kind == Operation::Kind::Element) {
    const std::string place = observer.name.empty()
                                  ? std::to_string(observer.index)
                                  : javasource::string_literal({observer.name.begin(), observer.name.end()});
    return with_result_cast(observer,
                            javasource::called(std::move(owner), member, {javasource::literal(place)}));
  }
  return with_result_cast(observer, observer.kind == Operation::Kind::Method
                                        ? javasource::called(std::move(owner), member)
                                        : javasource::selected(std::move(owner), member));
}

TypeSyntax ExpressionWriter::variable_type(int position) {
  const Statement& statement = test_[position];
  const bool is_stand_in = statement.is_call() && statement.operation->kind == Operation::Kind::StandIn;
  return is_stand_in ? names_.of(statement.type) : type(statement.type);
}

Expression ExpressionWriter::with_result_cast(const Operation& operation, Expression call) {
  const bool is_generic =
      operation.member->attribute("Signature") != nullptr && !operation.result->is_primitive() &&
      operation.kind != Operation::Kind::Constructor && operation.kind != Operation::Kind::StandIn;
  return is_erased_ && is_generic ? cast(operation.result, std::move(call)) : call;
}

// A class literal goes raw where it may not be the class that the signature asks for.
Expression ExpressionWriter::passed(int input, const Type* wanted) {
  const Statement& value = test_[input];
  const bool takes_any =
      wanted->arguments.empty() ? !wanted->is("java/lang/Class") : wanted->element()->name == "*";
  const bool goes_raw = value.kind == Statement::Kind::ClassLiteral && !takes_any &&
                        (is_erased_ || (value.type->arguments.empty() && !wanted->arguments.empty()));
  return goes_raw ? cast(value.type->erased, values_[input]) : values_[input];
}

std::vector<Expression> ExpressionWriter::arguments(const Statement& statement, std::size_t count) {
  const Operation& operation = *statement.operation;
  const bool overloaded =
      operation.member->descriptor.starts_with('(') && is_overloaded(test_, statement, operations_);
  std::vector<Expression> parts;
  for (std::size_t i = operation.has_receiver ? 1 : 0; i < count; ++i) {
    const int input = statement.inputs()[i];
    const Statement& value = test_[input];
    const Type* wanted = is_erased_ ? operation.declared[i] : operation.inputs[i];
    const bool is_null = value.kind == Statement::Kind::Null;
    // javac warns of a String[] for an Object..., which might be meant as one element.
    const bool must_be_exact =
        overloaded ||
        (wanted->is_array() && operation.member->has(bytecode::access::Varargs) && i + 1 == count);
    const bool needs_cast =
        is_null ? overloaded || wanted->is_array()
                : (must_be_exact && value.type->erased != wanted->erased) ||
                      (is_erased_ && value.is_call() && !value.operation->stand_in_methods.empty());
    const bool may_autobox =
        is_boxing(value) && !overloaded && !is_erased_ && values_[input].kind == Expression::Kind::Call;
    Expression given = passed(may_autobox ? value.inputs()[0] : input, operation.inputs[i]);
    parts.push_back(needs_cast ? cast(wanted, std::move(given)) : std::move(given));
  }
  return parts;
}

Expression ExpressionWriter::receiver(const Statement& statement) {
  const int input = statement.inputs()[0];
  const Type* declared = statement.operation->inputs[0];
  // A subclass may overload the method, or hide the field.
  const bool is_hidden = test_[input].type->erased != declared->erased &&
                         (is_erased_ || statement.operation->kind != Operation::Kind::Method ||
                          !statement.operation->member->has(bytecode::access::Public));
  return is_hidden ? cast(declared, values_[input]) : values_[input];
}

Expression ExpressionWriter::field_assignment(const Statement& statement, Expression value) {
  const Operation& operation = *statement.operation;
  const std::string field = javasource::ascii_name(operation.member->name);
  if (operations_.can_use(*operation.owner, *operation.member))
    return {Expression::Kind::Assignment,
            "",
            {},
            {javasource::selected(receiver(statement), field), std::move(value)}};
  const TypeSyntax owner = names_.of(operations_.types().named(operation.owner->name));
  return javasource::bare_call(std::string(inject_name),
                               {values_[statement.inputs()[0]], javasource::class_literal(owner),
                                javasource::literal('"' + field + '"'), std::move(value)});
}

Expression ExpressionWriter::creation(const Statement& statement, std::vector<Expression> given) {
  const Operation& operation = *statement.operation;
  if (operation.makes_file()) {
    const Expression folder = javasource::named(std::string(folder_field));
    return {Expression::Kind::New,
            "",
            type(operation.through),
            {dialect_.framework == TestFramework::JUnit5 ? folder : javasource::called(folder, "getRoot"),
             values_[statement.inputs()[0]]}};
  }
  const bool has_diamond = !is_erased_ && !operation.through->arguments.empty() && dialect_.has_lambdas();
  TypeSyntax made = type(has_diamond ? operation.through->erased : operation.through);
  made.has_diamond = has_diamond;
  if (!operation.has_receiver) return {Expression::Kind::New, "", std::move(made), std::move(given)};
  made.name.erase(0, made.name.rfind('.') + 1);
  given.insert(given.begin(), values_[statement.inputs()[0]]);
  return {Expression::Kind::NewInner, "", std::move(made), std::move(given)};
}

Expression ExpressionWriter::stand_in(const Statement& statement) {
  const Operation& operation = *statement.operation;
  const std::vector<StandInMethod>& methods = operation.stand_in_methods;
  std::vector<Expression> answers;
  for (const StandInMethod& method : methods) {
    if (method.result->is_void()) continue;
    answers.push_back(method.answer < 0 ? javasource::literal("null")
                                        : passed(statement.inputs()[method.answer], method.result));
  }
  const bool is_interface = operation.owner->name != operation.through->name;
  if (is_interface && methods.size() == 1 && dialect_.has_lambdas() && !is_erased_) {
    std::vector<std::string> parameters;
    while (parameters.size() < methods[0].parameters.size())
      parameters.push_back(parameter_letter(parameters.size()));
    return {Expression::Kind::Lambda, join(parameters, ", "), {}, std::move(answers)};
  }
  const std::size_t inherited = bytecode::parse_descriptor(operation.member->descriptor).parameters.size();
  Expression made{Expression::Kind::StandIn, "", names_.of(operation.through),
                  arguments(statement, inherited), std::move(answers)};
  for (const StandInMethod& method : methods) {
    javasource::MethodSyntax syntax{names_.of(method.result), javasource::ascii_name(method.member->name)};
    for (const Type* parameter : method.parameters)
      syntax.parameters.push_back({names_.of(parameter), parameter_letter(syntax.parameters.size())});
    made.methods.push_back(std::move(syntax));
  }
  return made;
}

}  // namespace joulegate::generator

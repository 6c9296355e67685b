#include "generator/junit/expression_reader.hpp"

#include <algorithm>

#include "generator/junit/suite_file.hpp"
#include "generator/testcase/annotations.hpp"
#include "generator/testcase/files.hpp"
#include "javasource/literal_reader.hpp"
#include "javasource/literals.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
using Kind = Expression::Kind;
using OperationKind = Operation::Kind;

template <typename Pointer>
Pointer required(Pointer pointer, const std::string& name) {
  if (pointer == nullptr) throw Unresolved(name + " is gone or has changed");
  return pointer;
}

// "a.b.C" for a chain of names; else empty.
std::string qualified_name(const Expression& expression) {
  if (expression.kind == Kind::Name) return expression.text;
  const std::string start = expression.kind == Kind::Select ? qualified_name(expression.parts[0]) : "";
  return start.empty() ? "" : start + "." + expression.text;
}

}  // namespace

int ExpressionReader::add(Statement statement) {
  // Until they are folded into checks, the getters in assertions are statements too.
  if (length(test_) >= 2 * max_statements) throw Unresolved("it is too long");
  test_.push_back(std::move(statement));
  return length(test_) - 1;
}

const Type* ExpressionReader::find_class(const std::string& dotted_name) {
  const std::vector<std::string> parts = split(javasource::name_from_source(dotted_name), '.');
  if (parts.empty()) return nullptr;
  const auto exists = [&](const std::string& name) { return types_.classes().try_find(name) != nullptr; };
  std::vector<std::string> starts;
  for (const std::string& import : imports_) {
    if (import.ends_with("." + parts[0]))
      starts.push_back(bytecode::slashed(javasource::name_from_source(import)));
  }
  starts.push_back(operations_.package().empty() ? parts[0] : operations_.package() + "/" + parts[0]);
  for (const std::string& import : imports_) {
    if (import.ends_with(".*"))
      starts.push_back(bytecode::slashed(import.substr(0, import.size() - 1)) + parts[0]);
  }
  starts.push_back("java/lang/" + parts[0]);
  const auto start = std::ranges::find_if(starts, exists);
  std::string name = start != starts.end() ? *start : parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) name += (exists(name) ? "$" : "/") + parts[i];
  return exists(name) && operations_.can_name(types_.named(name)) ? types_.named(name) : nullptr;
}

const Type* ExpressionReader::type_of(const TypeSyntax& syntax) {
  std::vector<const Type*> arguments;
  arguments.reserve(syntax.arguments.size());
  for (const TypeSyntax& argument : syntax.arguments) arguments.push_back(type_of(argument));
  if (syntax.name.starts_with('?'))
    return types_.wildcard(syntax.name == "?" ? '*' : syntax.name == "? super" ? '-' : '+', arguments);
  const Type* type = nullptr;
  for (const char sort : std::string_view("ZBCSIJFD")) {
    if (javasource::primitive_name(sort) == syntax.name) type = types_.primitive(sort);
  }
  if (type == nullptr)
    type = types_.named(required(find_class(syntax.name), syntax.name)->name, std::move(arguments));
  if (syntax.dimensions > 255) throw Unresolved("an array has too many dimensions");
  for (int i = 0; i < syntax.dimensions; ++i) type = types_.array_of(type);
  return type;
}

int ExpressionReader::variable(const Expression& expression) const {
  const auto found = expression.kind == Kind::Name ? variables_.find(expression.text) : variables_.end();
  return found == variables_.end() ? -1 : found->second;
}

const Type* ExpressionReader::class_named_by(const Expression& expression) {
  const std::string name = qualified_name(expression);
  const std::string first = name.substr(0, name.find('.'));
  return name.empty() || variables_.contains(first) || field_named(javasource::named(first)) != nullptr
             ? nullptr
             : find_class(name);
}

const Operation* ExpressionReader::field_named(const Expression& expression) const {
  return expression.kind == Kind::Name ? operations_.field(javasource::name_from_source(expression.text))
                                       : nullptr;
}

bool ExpressionReader::has_variable_for(int position) const {
  return std::ranges::any_of(variables_, [&](const auto& variable) { return variable.second == position; });
}

int ExpressionReader::read(const StatementSyntax& statement) {
  const int value = read(statement.expression, statement.type ? type_of(*statement.type) : nullptr);
  if (statement.type) declare(statement.variable, value);
  return value;
}

int ExpressionReader::literal(const std::string& text) {
  const std::optional<javasource::Literal> value = javasource::read_literal(text);
  if (!value) throw Unresolved(text + " is no literal");
  if (value->sort != 'L')
    return add(
        {.kind = Statement::Kind::Number, .type = types_.primitive(value->sort), .bits = value->items[0]});
  return add(text_statement(types_.string(), value->items));
}

int ExpressionReader::cast(const Expression& expression) {
  const Type* type = type_of(expression.type);
  const int value = read(expression.parts[0], type);
  Statement& statement = test_[value];
  if (type->is_primitive() && statement.kind == Statement::Kind::Number && !is_floating(type->sort()))
    statement.type = type;
  if (statement.kind == Statement::Kind::ClassLiteral && type->is("java/lang/Class")) statement.type = type;
  return value;
}

int ExpressionReader::array(const Expression& expression) {
  const Type* type = type_of(expression.type);
  Statement result{
      .kind = type->element()->is_primitive() ? Statement::Kind::NumberArray : Statement::Kind::Array,
      .type = type};
  const std::optional<javasource::Literal> size =
      javasource::read_literal(expression.text.empty() ? "0" : expression.text);
  if (!size || size->sort != 'I' || size->items[0] > 100'000) throw Unresolved("an array is too large");
  Items items(size->items[0]);
  for (const Expression& part : expression.parts) {
    if (result.kind == Statement::Kind::NumberArray) {
      const std::optional<javasource::Literal> item =
          javasource::read_literal(part.kind == Kind::Literal ? part.text : qualified_name(part));
      if (!item || item->sort == 'L') throw Unresolved("an array holds something else than numbers");
      items.push_back(item->items[0]);
    } else if (result.input_count < max_inputs) {
      result.add_input(pass(argument(part), type->element()));
    } else {
      throw Unresolved("an array is too long");
    }
  }
  if (result.kind == Statement::Kind::NumberArray)
    result.items = std::make_shared<const Items>(std::move(items));
  return add(std::move(result));
}

ExpressionReader::Argument ExpressionReader::argument(const Expression& expression) {
  const bool is_cast = expression.kind == Kind::Cast;
  const Expression& inner = is_cast ? expression.parts[0] : expression;
  const Type* stated = is_cast ? type_of(expression.type) : nullptr;
  if (inner.kind == Kind::Literal && inner.text == "null") return {&expression, stated};
  const int position = read(expression);
  return {&expression, is_cast ? stated : test_[position].type, position};
}

// Nothing gets past here that the JVM would not take.
int ExpressionReader::pass(const Argument& argument, const Type* parameter) {
  if (argument.position < 0 && !parameter->is_primitive())
    return add({.kind = Statement::Kind::Null, .type = parameter});
  int position = argument.position;
  if (position >= 0 && test_[position].type->is_primitive() && !test_[position].type->is_void() &&
      !parameter->is_primitive()) {
    const Type* primitive = test_[position].type;
    const Type* wrapper = types_.named(wrapper_class(primitive->sort()));
    const bytecode::ClassFile* file = types_.classes().try_find(wrapper->name);
    const bytecode::Member* box =
        file->method("valueOf", "(" + primitive->signature + ")" + wrapper->signature);
    position = apply(operations_.call(wrapper, {file, box}), -1, {{nullptr, primitive, position}});
  }
  if (position < 0 || !types_.is_assignable(test_[position].type->erased, parameter->erased)) {
    throw Unresolved("an argument no longer fits its parameter");
  }
  return position;
}

int ExpressionReader::apply(const Operation* operation, int receiver,
                            const std::vector<Argument>& arguments) {
  required(operation, "a member");
  if ((receiver >= 0) != operation->has_receiver ||
      arguments.size() + (receiver >= 0 ? 1 : 0) != operation->inputs.size()) {
    throw Unresolved(operation->member->name + " takes other arguments");
  }
  Statement statement{.kind = Statement::Kind::Call, .type = operation->result, .operation = operation};
  if (receiver >= 0) statement.add_input(pass({nullptr, nullptr, receiver}, operation->declared[0]));
  for (const Argument& given : arguments) {
    const int index = statement.input_count;
    statement.add_input(
        pass(given, given.position < 0 ? operation->inputs[index] : operation->declared[index]));
  }
  return add(std::move(statement));
}

// The writer casts wherever there is an overload, so the candidate with the most exact matches is the one.
int ExpressionReader::invoke(const Type* through, const std::vector<DeclaredMember>& candidates, int receiver,
                             std::span<const Expression> given, const Type* wanted) {
  std::vector<Argument> arguments;
  for (const Expression& expression : given) arguments.push_back(argument(expression));
  const Operation* best = nullptr;
  int best_score = -1;
  for (const DeclaredMember& candidate : candidates) {
    for (const int variant : {0, 1, Operations::erased_variant}) {
      const Operation* operation = operations_.call(through, candidate, wanted, variant);
      const std::size_t first = receiver >= 0 ? 1 : 0;
      if (operation == nullptr || operation->inputs.size() != first + arguments.size()) continue;
      int score = 0;
      for (std::size_t i = 0; i < arguments.size() && score >= 0; ++i) {
        const Type* type = arguments[i].type;
        const Type* parameter = operation->inputs[first + i]->erased;
        const bool is_boxed =
            type != nullptr && type->is_primitive() && !type->is_void() && !parameter->is_primitive();
        if (is_boxed) type = types_.named(wrapper_class(type->sort()));
        const bool fits =
            type == nullptr ? !parameter->is_primitive() : types_.is_assignable(type->erased, parameter);
        const bool is_exact = type != nullptr && !is_boxed &&
                              (type->erased == parameter || type->erased == operation->declared[first + i]);
        score = fits ? score + (is_exact ? 1 : 0) : -1;
      }
      if (score > best_score) best = operation;
      best_score = std::max(best_score, score);
    }
  }
  return apply(required(best, candidates.empty() ? "a method" : candidates[0].member->name), receiver,
               arguments);
}

int ExpressionReader::call(const Expression& expression, const Type* wanted) {
  const std::string name = javasource::name_from_source(expression.text);
  if (name == "toCharArray" && expression.parts[0].kind == Kind::Literal) {
    const int text = literal(expression.parts[0].text);
    if (!test_[text].items) throw Unresolved("toCharArray needs a string");
    test_[text].kind = Statement::Kind::NumberArray;
    test_[text].type = types_.array_of(types_.primitive('C'));
    return text;
  }
  const Type* owner = class_named_by(expression.parts[0]);
  const Argument receiver = owner != nullptr ? Argument{} : argument(expression.parts[0]);
  const Type* through = owner != nullptr ? owner : required(receiver.type, "the receiver");
  std::vector<DeclaredMember> candidates;
  if (owner == nullptr)
    candidates = operations_.instance_methods(through->is_class() ? through->name : types_.object()->name);
  for (const bytecode::ClassFile* file : operations_.lineage(owner != nullptr ? owner->name : "")) {
    for (const bytecode::Member& method : file->methods) {
      if (method.has(access::Static)) candidates.push_back({file, &method});
    }
  }
  std::erase_if(candidates, [&](const DeclaredMember& candidate) { return candidate.member->name != name; });
  if (candidates.empty()) throw MissingMethod(name, through);
  // Optional.of(order) says best itself what it holds.
  const bool is_told_by_argument =
      through->is("java/util/Optional") && expression.parts.size() == 2 && owner != nullptr;
  if (is_told_by_argument && wanted == nullptr) {
    const Argument content = argument(expression.parts[1]);
    const Type* held = required(content.type, "the content");
    if (held->is_primitive()) held = types_.named(wrapper_class(held->sort()));
    return apply(operations_.call(through, candidates[0], types_.named(through->name, {held})), -1,
                 {content});
  }
  std::vector<Expression> given(expression.parts.begin() + 1, expression.parts.end());
  if (is_file_writer(through->name, name) && given.size() == 2)
    given.push_back({.kind = Kind::NewArray, .type = {.name = "java.nio.file.OpenOption", .dimensions = 1}});
  return invoke(through, candidates, receiver.position, given, wanted);
}

int ExpressionReader::create(const Expression& expression, const Type* wanted) {
  const bool is_inner = expression.kind == Kind::NewInner;
  const int outer = is_inner ? read(expression.parts[0]) : -1;
  const Type* type = is_inner ? nullptr : type_of(expression.type);
  for (const bytecode::ClassFile* file : operations_.lineage(is_inner ? test_[outer].type->name : "")) {
    const std::string name = file->name + "$" + javasource::name_from_source(expression.type.name);
    if (type == nullptr && types_.classes().try_find(name) != nullptr) type = types_.named(name);
  }
  const bytecode::ClassFile* file =
      required(types_.classes().try_find(required(type, expression.type.name)->name), type->name);
  if (type->is("java/io/File")) {
    const bool is_temporary =
        expression.parts.size() == 2 &&
        (expression.parts[0].kind == Kind::Call ? expression.parts[0].parts[0] : expression.parts[0]).text ==
            folder_field;
    if (!is_temporary) throw Unresolved("a file lies outside the temporary folder");
    return invoke(type, {{file, required(file->method("<init>", "(Ljava/lang/String;)V"), type->name)}}, -1,
                  std::span(expression.parts).subspan(1), nullptr);
  }
  // The arguments that a diamond stands for are those of the variable.
  if (expression.type.has_diamond) type = operations_.instantiate(type->name, wanted, 0);
  std::vector<DeclaredMember> candidates;
  for (const bytecode::Member& method : file->methods) {
    if (method.name == "<init>") candidates.push_back({file, &method});
  }
  return invoke(type, candidates, outer, std::span(expression.parts).subspan(is_inner ? 1 : 0), nullptr);
}

int ExpressionReader::stand_in(const Type* type, const Expression& expression) {
  const Operation* operation = required(operations_.stand_in(required(type, "a lambda's type")), type->name);
  const bool is_lambda = expression.kind == Kind::Lambda;
  std::vector<Argument> arguments;
  for (const Expression& part : is_lambda ? std::span<const Expression>() : std::span(expression.parts))
    arguments.push_back(argument(part));
  const std::vector<Expression>& answers = is_lambda ? expression.parts : expression.answers;
  std::size_t next = 0;
  for (const StandInMethod& method : operation->stand_in_methods) {
    if (method.result->is_void()) continue;
    if (next == answers.size()) throw Unresolved(method.member->name + " is not implemented");
    if (method.answer >= 0) arguments.push_back(argument(answers[next]));
    ++next;
  }
  return apply(operation, -1, arguments);
}

const Operation* ExpressionReader::observer(const Type* type, const Expression& use) {
  const std::string name = javasource::name_from_source(use.text);
  for (const bytecode::ClassFile* file : operations_.lineage(type->is_class() ? type->name : "")) {
    const bytecode::Member* member = use.kind == Kind::Select ? file->field(name) : nullptr;
    if (member != nullptr)
      return operations_.access(
          member->has(access::Static) ? OperationKind::GetStatic : OperationKind::GetField, type,
          {file, member});
  }
  for (const DeclaredMember& method : operations_.instance_methods(type->is_class() ? type->name : "")) {
    if (use.kind == Kind::Call && method.member->name == name &&
        method.member->descriptor.starts_with("()")) {
      return operations_.call(type, method);
    }
  }
  return nullptr;
}

int ExpressionReader::field(const Expression& selection, const Expression* value) {
  if (selection.kind != Kind::Select) throw Unresolved("only a field can be set");
  if (value == nullptr && javasource::read_literal(qualified_name(selection)))
    return literal(qualified_name(selection));
  const Type* owner = class_named_by(selection.parts[0]);
  const Argument receiver = owner != nullptr ? Argument{} : argument(selection.parts[0]);
  const Type* through = owner != nullptr ? owner : required(receiver.type, "the receiver");
  const Operation* getter = required(observer(through, selection), selection.text);
  if (value == nullptr) return apply(getter, receiver.position, {});
  if (getter->member->has(access::Static | access::Final))
    throw Unresolved(selection.text + " can no longer be set");
  return apply(operations_.access(OperationKind::SetField, through, {getter->owner, getter->member}),
               receiver.position, {argument(*value)});
}

int ExpressionReader::inject(const Expression& expression) {
  const std::vector<Expression>& parts = expression.parts;
  if (expression.text != inject_name || parts.size() != 4 || parts[1].kind != Kind::ClassLiteral ||
      parts[2].text.size() < 2) {
    throw Unresolved(expression.text + " is not a call that joulegate writes");
  }
  const int target = read(parts[0]);
  const std::string name = javasource::name_from_source(parts[2].text.substr(1, parts[2].text.size() - 2));
  const bytecode::ClassFile* owner = required(types_.classes().try_find(type_of(parts[1].type)->name), name);
  const DeclaredMember member{owner, required(owner->field(name), name)};
  if (!is_injected(*owner, *member.member) ||
      !types_.classes().inherits(test_[target].type->name, owner->name))
    throw Unresolved(name + " is no longer injected");
  return apply(operations_.access(OperationKind::SetField, test_[target].type, member), target,
               {argument(parts[3])});
}

int ExpressionReader::read(const Expression& expression, const Type* wanted) {
  if (const std::optional<int> position = read_use_of_mock(expression, wanted)) return *position;
  switch (expression.kind) {
    case Kind::Literal:
      if (expression.text == javasource::direct_executor) return apply(operations_.direct_executor(), -1, {});
      if (expression.text != "null") return literal(expression.text);
      return pass({}, wanted != nullptr ? wanted : types_.object());
    case Kind::Name:
      return variable(expression) >= 0 ? variable(expression)
                                       : apply(required(field_named(expression), expression.text), -1, {});
    case Kind::Select: return field(expression, nullptr);
    case Kind::Assignment: return field(expression.parts[0], &expression.parts[1]);
    case Kind::Call: return call(expression, wanted);
    case Kind::BareCall: return inject(expression);
    case Kind::New:
    case Kind::NewInner: return create(expression, wanted);
    case Kind::NewArray: return array(expression);
    case Kind::Cast: return cast(expression);
    case Kind::Lambda: return stand_in(wanted, expression);
    case Kind::StandIn: return stand_in(type_of(expression.type), expression);
    case Kind::ClassLiteral: break;
  }
  const Type* named = type_of(expression.type)->erased;
  const Type* type = types_.named("java/lang/Class",
                                  named->is_primitive() ? std::vector<const Type*>{} : std::vector{named});
  return add({.kind = Statement::Kind::ClassLiteral, .type = type, .literal = named});
}

}  // namespace joulegate::generator

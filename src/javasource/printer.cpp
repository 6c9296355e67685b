#include "javasource/printer.hpp"

#include <fmt/core.h>

#include <span>

#include "javasource/assertions.hpp"
#include "support/text.hpp"

namespace joulegate::javasource {
namespace {

template <typename Syntax>
std::string listed(std::span<const Syntax> items) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Syntax& item : items) texts.push_back(print(item));
  return join(texts, ", ");
}

std::string parts_from(const Expression& expression, std::size_t first) {
  return listed(std::span(expression.parts).subspan(first));
}

std::string line_in_block(const std::string& text) { return "\n    " + replace_all(text, "\n", "\n    "); }

// Something that a member is selected from.
std::string owner(const Expression& expression) {
  using enum Expression::Kind;
  const bool binds_loosely =
      expression.kind == Cast || expression.kind == Lambda || expression.kind == Assignment;
  return binds_loosely ? "(" + print(expression) + ")" : print(expression);
}

std::string class_body(const Expression& stand_in) {
  std::string text = "{";
  auto answer = stand_in.answers.begin();
  for (const MethodSyntax& method : stand_in.methods) {
    std::vector<std::string> parameters;
    parameters.reserve(method.parameters.size());
    for (const auto& [type, name] : method.parameters) parameters.push_back(print(type) + " " + name);
    const bool returns = method.result.name != "void" && answer != stand_in.answers.end();
    text += line_in_block(fmt::format("@Override public {} {}({}) {}", print(method.result), method.name,
                                      join(parameters, ", "),
                                      returns ? "{ return " + print(*answer++) + "; }" : "{}"));
  }
  return text + (stand_in.methods.empty() ? "}" : "\n}");
}

std::string new_array(const Expression& array) {
  if (array.text.empty()) return fmt::format("new {} {{{}}}", print(array.type), parts_from(array, 0));
  return fmt::format("new {}[{}]", array.type.name, array.text);
}

}  // namespace

std::string print(const TypeSyntax& type) {
  const std::string arguments = listed(std::span(type.arguments));
  if (type.name.starts_with('?')) return arguments.empty() ? type.name : type.name + " " + arguments;
  std::string text = type.name + (type.has_diamond || !arguments.empty() ? "<" + arguments + ">" : "");
  for (int i = 0; i < type.dimensions; ++i) text += "[]";
  return text;
}

std::string print(const Expression& expression) {
  using enum Expression::Kind;
  const auto& [kind, text, type, parts, answers, methods] = expression;
  switch (kind) {
    case Literal:
    case Name: break;
    case Select: return owner(parts[0]) + "." + text;
    case Call: return fmt::format("{}.{}({})", owner(parts[0]), text, parts_from(expression, 1));
    case BareCall: return fmt::format("{}({})", text, parts_from(expression, 0));
    case New: return fmt::format("new {}({})", print(type), parts_from(expression, 0));
    case NewInner:
      return fmt::format("{}.new {}({})", owner(parts[0]), print(type), parts_from(expression, 1));
    case NewArray: return new_array(expression);
    case Cast:
      return fmt::format("({}) {}", print(type), parts[0].kind == Lambda ? owner(parts[0]) : print(parts[0]));
    case ClassLiteral: return print(type) + ".class";
    case Lambda: {
      const bool has_one_parameter = !text.empty() && text.find(',') == std::string::npos;
      return fmt::format("{} -> {}", has_one_parameter ? text : "(" + text + ")",
                         parts.empty() ? "{}" : print(parts[0]));
    }
    case StandIn:
      return fmt::format("new {}({}) {}", print(type), parts_from(expression, 0), class_body(expression));
    case Assignment: return print(parts[0]) + " = " + print(parts[1]);
  }
  return text;
}

std::string print(const StatementSyntax& statement) {
  if (!statement.type) return print(statement.expression);
  return fmt::format("{}{} {} = {}", statement.is_final ? "final " : "", print(*statement.type),
                     statement.variable, print(statement.expression));
}

std::string print(const TrySyntax& attempt) {
  const std::string exception = print(attempt.exception);
  const std::string failure = fmt::format("{}(\"expected {}\");", fail_method, exception);
  std::string tried = line_in_block(print(attempt.action) + ";");
  std::string caught = line_in_block(attempt.check ? print(*attempt.check) + ";" : "// expected");
  if (attempt.catches_errors) {
    caught += line_in_block("return;");
  } else {
    tried += line_in_block(failure);
  }
  return fmt::format("try {{{}\n}} catch ({} {}) {{{}\n}}{}", tried, exception, thrown_variable, caught,
                     attempt.catches_errors ? "\n" + failure : "");
}

}  // namespace joulegate::javasource

#include "javasource/tree.hpp"

namespace joulegate::javasource {

Expression literal(std::string text) { return {Expression::Kind::Literal, std::move(text)}; }

Expression named(std::string name) { return {Expression::Kind::Name, std::move(name)}; }

Expression selected(Expression owner, std::string member) {
  return {Expression::Kind::Select, std::move(member), {}, {std::move(owner)}};
}

Expression called(Expression receiver, std::string method, std::vector<Expression> arguments) {
  arguments.insert(arguments.begin(), std::move(receiver));
  return {Expression::Kind::Call, std::move(method), {}, std::move(arguments)};
}

Expression bare_call(std::string method, std::vector<Expression> arguments) {
  return {Expression::Kind::BareCall, std::move(method), {}, std::move(arguments)};
}

Expression cast(TypeSyntax type, Expression value) {
  return {Expression::Kind::Cast, "", std::move(type), {std::move(value)}};
}

Expression class_literal(TypeSyntax type) { return {Expression::Kind::ClassLiteral, "", std::move(type)}; }

Expression lambda(std::string parameters, Expression body) {
  return {Expression::Kind::Lambda, std::move(parameters), {}, {std::move(body)}};
}

}  // namespace joulegate::javasource

// The small part of Java that the generator writes, as trees.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace joulegate::javasource {

struct TypeSyntax {
  std::string name;  // dotted, as written; "?", "? extends" and "? super" for wildcards
  std::vector<TypeSyntax> arguments;
  int dimensions = 0;
  bool has_diamond = false;
};

struct ParameterSyntax {
  TypeSyntax type;
  std::string name;
};

struct MethodSyntax {
  TypeSyntax result;
  std::string name;
  std::vector<ParameterSyntax> parameters;
};

struct Expression {
  enum class Kind {
    Literal,       // `text`, with a leading minus if it has one
    Name,          // `text`: a variable, or the start of a qualified name
    Select,        // parts[0].text
    Call,          // parts[0].text(parts[1]...)
    BareCall,      // text(parts...)
    New,           // new type(parts...)
    NewInner,      // parts[0].new type(parts[1]...)
    NewArray,      // new type {parts...}, or with a `text` as its length
    Cast,          // (type) parts[0]
    ClassLiteral,  // type.class
    Lambda,        // (text) -> parts[0], with no part if its body is empty
    StandIn,       // new type(parts...) { methods }
    Assignment,    // parts[0] = parts[1]
  };

  Kind kind = Kind::Literal;
  std::string text;
  TypeSyntax type;
  std::vector<Expression> parts;
  std::vector<Expression> answers;  // of the methods that return something, in their order
  std::vector<MethodSyntax> methods;
};

struct StatementSyntax {
  std::optional<TypeSyntax> type;  // of a variable that it declares
  std::string variable;
  Expression expression;
  bool is_final = false;
};

// try/catch is given as assertThrows, and assertDoesNotThrow is unwrapped.
struct TestSyntax {
  std::string name;
  std::vector<StatementSyntax> statements;
  bool expects_no_exception = false;  // and says so
  bool suppresses_warnings = false;
};

// try { action; fail(...); } catch (exception thrown) { check; }, for a JUnit without assertThrows.
struct TrySyntax {
  Expression action;
  TypeSyntax exception;
  std::optional<Expression> check;
  bool catches_errors = false;  // then fail() stands after the catch, which would swallow it
};

inline constexpr const char* thrown_variable = "thrown";
// It counts as a literal.
inline constexpr const char* direct_executor = "Runnable::run";

Expression literal(std::string text);
Expression named(std::string name);
Expression selected(Expression owner, std::string member);
Expression called(Expression receiver, std::string method, std::vector<Expression> arguments = {});
Expression bare_call(std::string method, std::vector<Expression> arguments);
Expression cast(TypeSyntax type, Expression value);
Expression class_literal(TypeSyntax type);
Expression lambda(std::string parameters, Expression body);

}  // namespace joulegate::javasource

// The small part of Java that the generator writes, as trees.
#pragma once

#include <optional>
#include <string>

#include "javasource/tokens.hpp"

namespace joulegate::javasource {

struct TypeSyntax {
  std::string name;  // dotted, as written; "?", "? extends" and "? super" for wildcards
  std::vector<TypeSyntax> arguments;
  int dimensions = 0;
  bool has_diamond = false;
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
    Lambda,        // with no part if its body is empty
    StandIn,       // new type(parts...) { answers }
    Assignment,    // parts[0] = parts[1]
  };

  Kind kind = Kind::Literal;
  std::string text;
  TypeSyntax type;
  std::vector<Expression> parts;
  std::vector<Expression> answers;  // of the methods that return something, in their order
};

struct StatementSyntax {
  std::optional<TypeSyntax> type;  // of a variable that it declares
  std::string variable;
  Expression expression;
};

// try/catch is given as assertThrows, and assertDoesNotThrow is unwrapped.
struct TestSyntax {
  std::string name;
  std::vector<StatementSyntax> statements;
  bool expects_no_exception = false;  // and says so
  bool suppresses_warnings = false;
};

// `source` is one member of a class. Nothing unless it is a test in the generator's form, without comments.
std::optional<TestSyntax> parse_test(std::string_view source);

}  // namespace joulegate::javasource

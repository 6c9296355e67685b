#include "javasource/parser.hpp"

#include <algorithm>
#include <array>

#include "javasource/assertions.hpp"
#include "javasource/tokens.hpp"
#include "support/text.hpp"

namespace joulegate::javasource {
namespace {

using Kind = Expression::Kind;

constexpr int deepest = 60;
constexpr std::size_t most_tokens = 50'000;

struct NotOurs {};

class Parser {
 public:
  explicit Parser(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  ParameterSyntax field() {
    expect("private");
    ParameterSyntax result{type(), word()};
    expect(";");
    if (next_ < tokens_.size()) throw NotOurs{};
    return result;
  }

  TestSyntax method(bool is_set_up) {
    TestSyntax result{.suppresses_warnings = accept_suppression()};
    if (!is_set_up || !accept("@ BeforeEach")) expect(is_set_up ? "@ Before" : "@ Test");
    expects_no_exception_ = accept("( expected = Test . None . class )");
    result.suppresses_warnings |= accept_suppression();
    expect("void");
    result.name = word();
    expect("( )");
    if (accept("throws")) word();
    expect("{");
    while (!accept("}")) add_statement(result.statements);
    if (next_ < tokens_.size() || result.statements.empty()) throw NotOurs{};
    result.expects_no_exception = expects_no_exception_;
    return result;
  }

 private:
  class Nesting {
   public:
    explicit Nesting(int& depth) : depth_(depth) {
      if (++depth_ > deepest) throw NotOurs{};
    }
    ~Nesting() { --depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    int& depth_;
  };

  Token peek(std::size_t ahead = 0) const {
    return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead] : Token{};
  }
  // All of the tokens between the spaces, or none.
  bool accept(std::string_view texts) {
    std::size_t count = 0;
    for (; !texts.empty(); ++count) {
      const std::string_view text = texts.substr(0, texts.find(' '));
      if (!peek(count).is(text)) return false;
      texts.remove_prefix(std::min(texts.size(), text.size() + 1));
    }
    next_ += count;
    return true;
  }
  void expect(std::string_view texts) {
    if (!accept(texts)) throw NotOurs{};
  }
  std::string take(Token::Kind kind) {
    if (peek().kind != kind || peek().text.empty()) throw NotOurs{};
    return std::string(tokens_[next_++].text);
  }
  std::string word() { return take(Token::Kind::Word); }

  bool accept_suppression() {
    if (!accept("@ SuppressWarnings (")) return false;
    while (!accept(")")) take(peek().kind);
    return true;
  }

  // Leaves the position anywhere if there is no type.
  std::optional<TypeSyntax> try_type() {
    const Nesting nesting(depth_);
    TypeSyntax result;
    if (accept("?")) {
      result.name = accept("extends") ? "? extends" : accept("super") ? "? super" : "?";
      if (result.name != "?") result.arguments.push_back(type());
      return result;
    }
    if (peek().kind != Token::Kind::Word || peek().is("new")) return std::nullopt;
    result.name = word();
    while (peek().is(".") && peek(1).kind == Token::Kind::Word && !peek(1).is("class") &&
           !peek(1).is("new")) {
      ++next_;
      result.name += "." + word();
    }
    result.has_diamond = accept("< >");
    if (accept("<")) {
      do {
        result.arguments.push_back(type());
      } while (accept(","));
      expect(">");
    }
    while (accept("[ ]")) ++result.dimensions;
    return result;
  }
  TypeSyntax type() {
    std::optional<TypeSyntax> result = try_type();
    if (!result) throw NotOurs{};
    return std::move(*result);
  }

  void add_statement(std::vector<StatementSyntax>& statements) {
    const Nesting nesting(depth_);
    if (accept("try {")) return add_try(statements);
    if (accept(std::string(no_throw_method) + " ( ( ) - > {")) {
      expects_no_exception_ = true;
      add_statement(statements);
      return expect("} ) ;");
    }
    const std::size_t start = next_;
    StatementSyntax statement{try_type()};
    if (statement.type && peek().kind == Token::Kind::Word && peek(1).is("=")) {
      statement.variable = word();
      expect("=");
    } else {
      statement.type.reset();
      next_ = start;
    }
    statement.expression = expression();
    expect(";");
    statements.push_back(std::move(statement));
  }

  void skip_fail() {
    if (!accept(std::string(fail_method) + " (")) return;
    take(Token::Kind::Literal);
    expect(") ;");
  }

  void add_try(std::vector<StatementSyntax>& statements) {
    const Expression action = lambda("", expression());
    expect(";");
    skip_fail();
    expect("} catch (");
    const TypeSyntax exception = type();
    expect(std::string(thrown_variable) + " ) {");
    statements.push_back(
        {exception, thrown_variable, assertion_call({Claim::Throws, action, class_literal(exception)})});
    if (peek().is(method_of(Claim::Equal))) add_statement(statements);
    accept("return ;");
    expect("}");
    skip_fail();
  }

  void add_list(std::vector<Expression>& parts, std::string_view closer) {
    if (accept(closer)) return;
    do {
      parts.push_back(expression());
    } while (accept(","));
    expect(closer);
  }

  Expression expression() {
    const Nesting nesting(depth_);
    Expression result = primary();
    for (int links = depth_; accept("."); ++links) {
      if (links > deepest) throw NotOurs{};
      Expression outer{.kind = accept("new") ? Kind::NewInner : Kind::Select};
      outer.parts.push_back(std::move(result));
      if (outer.kind == Kind::NewInner) outer.type = type();
      if (outer.kind == Kind::Select) outer.text = word();
      if (accept("(")) {
        if (outer.kind == Kind::Select) outer.kind = Kind::Call;
        add_list(outer.parts, ")");
      }
      result = std::move(outer);
    }
    if (!accept("=")) return result;
    Expression assignment{.kind = Kind::Assignment};
    assignment.parts.push_back(std::move(result));
    assignment.parts.push_back(expression());
    return assignment;
  }

  Expression primary() {
    if (accept("-")) return {Kind::Literal, "-" + take(Token::Kind::Number)};
    if (peek().kind == Token::Kind::Number || peek().kind == Token::Kind::Literal)
      return {Kind::Literal, take(peek().kind)};
    if (peek().is("null") || peek().is("true") || peek().is("false")) return {Kind::Literal, word()};
    if (accept("Runnable : : run")) return literal(direct_executor);
    if (accept("new")) return creation();
    if (peek().is("(")) return parenthesised();
    const std::size_t start = next_;
    if (std::optional<TypeSyntax> named = try_type(); named && accept(". class")) {
      return {.kind = Kind::ClassLiteral, .type = std::move(*named)};
    }
    next_ = start;
    Expression result{Kind::Name, word()};
    if (accept("(")) {
      result.kind = Kind::BareCall;
      add_list(result.parts, ")");
    }
    return result;
  }

  Expression parenthesised() {
    const std::size_t start = ++next_;
    std::vector<std::string> parameters;
    while (peek().kind == Token::Kind::Word || accept(",")) parameters.push_back(word());
    if (accept(") - >")) {
      Expression function{Kind::Lambda, join(parameters, ", ")};
      if (!accept("{ }")) function.parts.push_back(expression());
      return function;
    }
    next_ = start;
    if (std::optional<TypeSyntax> target = try_type(); target && accept(")")) {
      return {.kind = Kind::Cast, .type = std::move(*target), .parts = {expression()}};
    }
    next_ = start;
    Expression inner = expression();
    expect(")");
    return inner;
  }

  Expression creation() {
    Expression result{.kind = Kind::NewArray, .type = type()};
    if (result.type.dimensions > 0) {
      expect("{");
      add_list(result.parts, "}");
    } else if (accept("[")) {
      result.text = take(Token::Kind::Number);
      result.type.dimensions = 1;
      expect("]");
    } else {
      expect("(");
      add_list(result.parts, ")");
      result.kind = accept("{") ? Kind::StandIn : Kind::New;
      while (result.kind == Kind::StandIn && !accept("}")) add_method(result);
    }
    return result;
  }

  void add_method(Expression& stand_in) {
    expect("@ Override");
    MethodSyntax& method = stand_in.methods.emplace_back(MethodSyntax{type(), word()});
    expect("(");
    while (!accept(")")) {
      method.parameters.push_back({type(), word()});
      accept(",");
    }
    if (accept("{ }")) return;
    expect("{ return");
    stand_in.answers.push_back(expression());
    expect("; }");
  }

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int depth_ = 0;
  bool expects_no_exception_ = false;
};

template <typename Read>
auto parsed(std::string_view source, const Read& read)
    -> std::optional<std::invoke_result_t<Read, Parser&>> try {
  std::vector<Token> tokens = tokenize(source);
  if (tokens.size() > most_tokens) return std::nullopt;
  Parser parser(std::move(tokens));
  return read(parser);
} catch (const NotOurs&) {
  return std::nullopt;
}

}  // namespace

std::optional<TestSyntax> parse_test(std::string_view source) {
  return parsed(source, [](Parser& parser) { return parser.method(false); });
}

std::optional<TestSyntax> parse_set_up(std::string_view source) {
  return parsed(source, [](Parser& parser) { return parser.method(true); });
}

std::optional<ParameterSyntax> parse_field(std::string_view source) {
  return parsed(source, [](Parser& parser) { return parser.field(); });
}

}  // namespace joulegate::javasource

// Turns expressions of the generator's Java back into statements, against the classes as they are now.
#pragma once

#include "generator/executor/observation.hpp"
#include "generator/junit/java_tree.hpp"
#include "generator/testcase/operations.hpp"

namespace joulegate::generator {

// Something that the source names is gone, or no longer fits.
struct Unresolved : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct MissingMethod : Unresolved {
  MissingMethod(const std::string& method, const Type* of) : Unresolved(method + " is gone"), owner(of) {}

  const Type* owner;
};

// All of it throws Unresolved.
class ExpressionReader {
 public:
  ExpressionReader(Operations& operations, const std::vector<std::string>& imports)
      : operations_(operations), types_(operations.types()), imports_(imports) {}

  Test& test() { return test_; }
  const Type* type_of(const TypeSyntax& syntax);
  // Appends what the expression does, and returns its value's position. `wanted` may be null.
  int read(const Expression& expression, const Type* wanted = nullptr);
  // The same, and the variable that it declares.
  int read(const StatementSyntax& statement);
  void declare(const std::string& variable, int position) { variables_[variable] = position; }
  bool has_variable_for(int position) const;
  // The fixture's field that the expression is, or null.
  const Operation* field_named(const Expression& expression) const;
  // Null unless the expression is the name of a class.
  const Type* class_named_by(const Expression& expression);
  // The position of the variable that the expression is, or -1.
  int variable(const Expression& expression) const;
  // A method without arguments, or a field.
  const Operation* observer(const Type* type, const Expression& use);

  // These are in mock_reader.cpp.
  struct Verification {
    int position = 0;  // of a statement that gives the calls
    Value calls;       // a pattern for each that is expected
  };
  // Nothing, and false, for anything else.
  std::optional<Verification> read_verification(const Expression& expression);
  bool declare_captor(const StatementSyntax& statement);
  // The arguments that Mockito's stubs answer, by statement.
  const std::map<int, Value>& stub_patterns() const { return stub_patterns_; }

 private:
  struct Captor {
    const Type* type = nullptr;
    Expression mock;
    const Operation* argument = nullptr;
  };

  struct Argument {
    const Expression* expression = nullptr;
    const Type* type = nullptr;  // as the compiler sees it; null for a bare null
    int position = -1;           // -1 for null, which gets the parameter's type
  };

  int add(Statement statement);
  const Type* find_class(const std::string& dotted_name);
  int literal(const std::string& text);
  int cast(const Expression& expression);
  int array(const Expression& expression);
  int field(const Expression& selection, const Expression* value);
  int call(const Expression& expression, const Type* wanted);
  int create(const Expression& expression, const Type* wanted);
  int stand_in(const Type* type, const Expression& expression);
  int inject(const Expression& expression);
  int pass(const Argument& argument, const Type* parameter);
  Argument argument(const Expression& expression);
  int invoke(const Type* through, const std::vector<DeclaredMember>& candidates, int receiver,
             std::span<const Expression> given, const Type* wanted);
  int apply(const Operation* operation, int receiver, const std::vector<Argument>& arguments);

  std::optional<int> read_use_of_mock(const Expression& expression, const Type* wanted);
  std::optional<int> read_mockito_stub(const Expression& expression);
  std::optional<int> read_fake_call(const Expression& expression, const Type* wanted);
  int read_mock(const Expression& expression);
  int add_stub(int mock, const Operation& method, const std::vector<const Expression*>& answers);
  std::pair<const Operation*, Value> read_pattern(const Type* mock, const Expression& call);
  const Operation& mocked_method(const Type* mock, const std::string& name,
                                 const std::optional<std::vector<const Type*>>& given);
  const Type* type_of_matcher(const Expression& argument);

  Operations& operations_;
  Types& types_;
  const std::vector<std::string>& imports_;
  std::map<std::string, int> variables_;
  std::map<std::string, Captor> captors_;
  std::map<int, Value> stub_patterns_;
  Test test_;
};

}  // namespace joulegate::generator

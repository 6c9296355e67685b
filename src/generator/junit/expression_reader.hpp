// Turns expressions of the generator's Java back into statements, against the classes as they are now.
#pragma once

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
  void declare(const std::string& variable, int position) { variables_[variable] = position; }
  // The position of the variable that the expression is, or -1.
  int variable(const Expression& expression) const;
  // A method without arguments, or a field.
  const Operation* observer(const Type* type, const Expression& use);

 private:
  struct Argument {
    const Expression* expression = nullptr;
    const Type* type = nullptr;  // as the compiler sees it; null for a bare null
    int position = -1;           // -1 for null, which gets the parameter's type
  };

  int add(Statement statement);
  const Type* find_class(const std::string& dotted_name);
  const Type* class_named_by(const Expression& expression);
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

  Operations& operations_;
  Types& types_;
  const std::vector<std::string>& imports_;
  std::map<std::string, int> variables_;
  Test test_;
};

}  // namespace joulegate::generator

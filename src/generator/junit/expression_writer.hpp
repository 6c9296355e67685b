// Turns a test's statements into expressions: the reverse of expression_reader.hpp.
#pragma once

#include "generator/junit/names.hpp"
#include "generator/junit/writer.hpp"

namespace joulegate::generator {

enum class Generics : bool { Written, Erased };

// A call such as Integer.valueOf(5).
bool is_boxing(const Statement& statement);

class ExpressionWriter {
 public:
  ExpressionWriter(const Test& test, Operations& operations, TypeNames& names, Dialect dialect,
                   Generics generics)
      : test_(test),
        operations_(operations),
        names_(names),
        dialect_(dialect),
        is_erased_(generics == Generics::Erased),
        values_(test.size()) {}

  const Test& test() const { return test_; }
  Operations& operations() { return operations_; }
  Types& types() { return operations_.types(); }
  const Toolkit& toolkit() const { return operations_.toolkit(); }
  TypeNames& names() { return names_; }
  const Dialect& dialect() const { return dialect_; }
  bool is_erased() const { return is_erased_; }

  // What later statements write for the value at a position: its variable, or its expression itself.
  void set_value(int position, Expression value) { values_[position] = std::move(value); }
  const Expression& value(int position) const { return values_[position]; }

  // The same, with its boxing left to the compiler.
  const Expression& unboxed(int position) const;
  // As Integer.valueOf(5).
  Expression boxed(char sort, std::int64_t bits);

  // For its value. Its inputs must have theirs.
  Expression expression(int position);
  // For its effect alone. The statement must be a call.
  Expression action(int position);
  // What a step of a check's path gives. Calls and Argument are for MockWriter.
  Expression observed(Expression owner, const Operation& observer);

  TypeSyntax type(const Type* of) { return names_.of(is_erased_ ? of->erased : of); }
  TypeSyntax variable_type(int position);
  // The class, to reach its static members.
  Expression class_name(const Type* of) { return javasource::named(names_.of(of->erased).name); }
  Expression cast(const Type* to, Expression value) { return javasource::cast(type(to), std::move(value)); }

 private:
  Expression with_result_cast(const Operation& operation, Expression call);
  Expression passed(int input, const Type* wanted);
  std::vector<Expression> arguments(const Statement& statement, std::size_t count);
  Expression receiver(const Statement& statement);
  Expression field_assignment(const Statement& statement, Expression value);
  Expression creation(const Statement& statement, std::vector<Expression> given);
  Expression stand_in(const Statement& statement);

  const Test& test_;
  Operations& operations_;
  TypeNames& names_;
  Dialect dialect_;
  bool is_erased_;
  std::vector<Expression> values_;
};

}  // namespace joulegate::generator

// Writes mocks, stubs and verifications, for Mockito or for the suite's own fakes. mock_reader.cpp is the
// reverse.
#pragma once

#include "generator/executor/observation.hpp"
#include "generator/junit/expression_writer.hpp"

namespace joulegate::generator {

class MockWriter {
 public:
  explicit MockWriter(ExpressionWriter& writer) : writer_(writer) {}

  Expression mock(const Type* type);
  // `calls` are those that the stub answered, if they are known.
  Expression stub(const Statement& stub, const std::vector<Value>& calls);

  // For Mockito. `captors` has the name of a variable for some arguments, by their index.
  Expression verification(const Expression& mock, const Operation& method,
                          const std::optional<Value>& pattern, int times,
                          const std::map<int, std::string>& captors);
  StatementSyntax captor(const Operation& argument, const std::string& variable);

  // For fakes: what a Calls or an Argument gives.
  Expression question(Expression fake, const Operation& operation);

 private:
  Expression mockito(const std::string& method, std::vector<Expression> arguments);
  Expression matcher(const std::string& method, std::vector<Expression> arguments = {});
  bool can_state(const Value& value, const Type* parameter);
  Expression anything(const Value& value, const Type* parameter, bool must_be_typed);
  std::vector<Expression> arguments(const Operation& method, const std::optional<Value>& pattern,
                                    const std::map<int, std::string>& captors);
  Expression fake_stub(const Statement& stub);

  ExpressionWriter& writer_;
};

}  // namespace joulegate::generator

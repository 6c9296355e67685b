// The statements of one test method: which values get a variable, and where the assertions stand.
#pragma once

#include <variant>

#include "generator/junit/expression_writer.hpp"

namespace joulegate::generator {

struct StepSyntax {
  std::variant<StatementSyntax, AssertionSyntax, javasource::TrySyntax> code;
  std::optional<Expression> fallback;  // what must still run if the assertion goes
  bool starts_paragraph = false;
  bool verifies = false;  // it is an assertion in the form of a call of Mockito
};

// For a set-up, `fields` has by statement the field that gets its value, if any.
std::vector<StepSyntax> write_body(const RecordedTest& recorded, Operations& operations, TypeNames& names,
                                   Dialect dialect, Generics generics,
                                   const std::vector<std::string>& fields = {});

}  // namespace joulegate::generator

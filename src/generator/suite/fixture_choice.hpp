// Settles the fixture that a suite's tests share: the stored one while it serves, or else a new one.
#pragma once

#include "generator/executor/executor.hpp"
#include "generator/junit/suite_file.hpp"
#include "generator/search/builder.hpp"

namespace joulegate::generator {

struct FixtureChoice {
  bool is_new = false;
  std::string problem;  // why the class could not be built whole, and what would help; else empty
};

// Gives the fixture to the builder's operations. A set-up that the user wrote or edited is never replaced.
FixtureChoice choose_fixture(const SuiteFile& stored, Builder& builder, Executor& executor, Random& random);

}  // namespace joulegate::generator

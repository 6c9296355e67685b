// Gives a minimised test the values that a person would choose, each different from the others.
#pragma once

#include <functional>

#include "generator/executor/run.hpp"
#include "generator/testcase/catalog.hpp"

namespace joulegate::generator {

struct Trial {
  int blanks = 0;  // as weigh_blanks gives it
  std::vector<UnstubbedCall> unstubbed;
};

// Nothing if the test no longer does its job.
using TryTest = std::function<std::optional<Trial>(const Test&)>;

Test with_realistic_inputs(Test test, Catalog& catalog, const TryTest& try_test);

}  // namespace joulegate::generator

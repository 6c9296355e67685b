// What the fixed parts of writing a module's suites cost.
#pragma once

#include "budget/survey.hpp"
#include "generator/worker/messages.hpp"

namespace joulegate::budget {

// In CPU-seconds.
struct Prices {
  double validation = 0;  // the compiler and the JVMs, for any number of tests
  double per_test = 0;    // in validation
  double worker = 0;      // to start one
  double least_search = 0;
  double least_large_suite = 0;  // in validation; a short search finds only so many tests

  // With its tests' part of validation.
  double least_for(const Subject& subject) const;
};

Prices prices_for(const TargetGroup& group, generator::Conventions conventions, int jdk_version, double pace);

}  // namespace joulegate::budget

// Runs test classes one after the other, each with its own coverage and joules.
#pragma once

#include "testrun/java_command.hpp"
#include "testrun/test_jvm.hpp"

namespace joulegate::testrun {

struct ClassRun {
  Findings findings;
  std::string fault;  // why it did not compile or finish; then there is no coverage
  double joules = 0;  // without the JIT's
  fs::path coverage;
};

using ClassRuns = std::map<std::string, ClassRun>;

// By test class. They share a JVM, until one ends or hangs it.
ClassRuns run_each_class(RunContext& context, const Subject& subject, const Plan& plan);

// Compiles suites that nobody has read yet, and runs them in the sandbox. Both maps are by the class under
// test. `subject` gains the compiled suites.
ClassRuns run_each_suite(RunContext& context, Subject& subject,
                         const std::map<std::string, std::string>& sources);

}  // namespace joulegate::testrun

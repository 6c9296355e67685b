// The command line of a test JVM, as Surefire would make it.
#pragma once

#include <string>
#include <vector>

#include "model/project.hpp"
#include "support/process.hpp"
#include "testrun/plan.hpp"
#include "testrun/run_context.hpp"

namespace joulegate::testrun {

// A module whose tests are to be run.
struct Subject {
  Module module;
  std::vector<fs::path> extra_tests;  // suites that were compiled here; they hide the module's own
  bool is_sandboxed = false;          // for tests that nobody has read yet
  bool is_counted = false;
  bool runs_calls = false;  // generated ones, in place of JUnit
  TestTimes time_limits;    // from the base; the entry with no name is for the tests that the base lacks

  // What joulegate wrote is known to need no JVM of its own.
  std::size_t classes_per_jvm() const {
    return is_sandboxed || runs_calls ? 0 : module.tests.classes_per_jvm;
  }
  std::vector<fs::path> class_path() const;
  // As "a.b.FooTest", with helpers and nested classes.
  std::set<std::string> test_class_names() const;
};

// Chooses the serial collector, unless the project names one. The default one grows its heap at moments of
// its own choosing, and each fresh page costs a fault. That doubles the cost of some runs and not of others.
void steady_the_heap(TestSetup& setup);

// Starts the runner. With `covered_classes` (patterns such as "a.b.*") it has the JaCoCo agent.
Command runner_command(RunContext& context, const Subject& subject,
                       const std::vector<std::string>& covered_classes = {});

std::string path_list(const std::vector<fs::path>& paths);

}  // namespace joulegate::testrun

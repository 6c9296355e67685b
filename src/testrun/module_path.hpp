// Puts a Java module and what it requires on the module path, as Surefire and Gradle do for its tests.
#pragma once

#include "testrun/java_command.hpp"

namespace joulegate::testrun {

struct ModulePath {
  std::vector<std::string> options;  // for java
  std::vector<fs::path> class_path;  // what is left for it
};

// It has no options if neither the tests nor their code are a module.
ModulePath module_path_of(const Subject& subject);

}  // namespace joulegate::testrun

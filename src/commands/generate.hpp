// `joulegate generate`: the generator alone, without git or a build tool.
#pragma once

#include <string>
#include <vector>

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

struct GenerateOptions {
  std::string class_path;  // as `java` takes it
  std::string base_class_path;
  std::vector<std::string> classes;
  fs::path out;
  int junit = 5;
  Strategy strategy;
  bool profile = false;
};

Ending generate(const Call& call, const GenerateOptions& options);

}  // namespace joulegate::commands

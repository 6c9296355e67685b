// `joulegate compare`: algorithms against each other, or hand-written against generated tests.
#pragma once

#include "commands/pipeline_names.hpp"

namespace joulegate::commands {

struct CompareOptions {
  std::string class_path;  // empty: the project is built
  std::vector<std::string> classes;
  std::vector<std::string> algorithms;  // empty: all
  int seeds = 10;
  Strategy strategy;  // its techniques
  bool profile = false;
  bool hand_written = false;
};

Ending compare(const Call& call, const CompareOptions& options);

}  // namespace joulegate::commands

// Reads the command line.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "commands/compare.hpp"
#include "commands/generate.hpp"
#include "commands/init.hpp"
#include "commands/merge.hpp"
#include "commands/regenerate.hpp"

namespace joulegate::cli {

struct Arguments {
  std::string answer;  // to --help, --version or `completion`; if there is one, the rest is not set
  report::Job job = report::Job::Check;
  fs::path directory;
  std::map<std::string, std::string> flags;  // those that are settings, by name: "--budget"
  commands::InitOptions init;
  fs::path report_folder;  // to post
  commands::GenerateOptions generate;
  commands::RegenerateOptions regenerate;
  commands::MergeOptions merge;
  commands::CompareOptions compare;
  std::vector<std::string> command;  // to measure
  bool self_test = false;
  bool forgets_deletions = false;
};

// Throws UsageError.
Arguments parse_arguments(const std::vector<std::string>& words);

}  // namespace joulegate::cli

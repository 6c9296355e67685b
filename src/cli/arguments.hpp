// Reads the command line.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "job/check.hpp"
#include "job/generate.hpp"

namespace joulegate::cli {

struct Arguments {
  std::string answer;  // to --help or --version; if there is one, the rest is not set
  report::Job job = report::Job::Check;
  fs::path directory;
  std::map<std::string, std::string> flags;  // those that are settings, by name: "--budget"
  job::CheckOptions check;
  job::GenerateOptions generate;
  std::vector<std::string> command;  // to measure
  bool self_test = false;
};

// Throws UsageError.
Arguments parse_arguments(const std::vector<std::string>& words);

}  // namespace joulegate::cli

// An installed JDK.
#pragma once

#include <string>

#include <vector>

#include "support/files.hpp"

namespace joulegate {

struct Jdk {
  fs::path home;
  int version = 0;  // the feature release: 8, 17, 25

  fs::path tool(const std::string& name) const { return home / "bin" / name; }
};

// The core of a JDK with counters, and the options that start a JVM on it.
struct CountedJdk {
  fs::path jar;
  std::vector<std::string> options;
};

}  // namespace joulegate

// Covered lines and branches.
#pragma once

#include "model/measurement.hpp"

namespace joulegate {

struct Counts {
  CoverageCount line;
  CoverageCount branch;

  int covered() const { return line.covered + branch.covered; }
  int open() const { return line.total + branch.total - covered(); }

  Counts& operator+=(const Counts& other) {
    line = {line.covered + other.line.covered, line.total + other.line.total};
    branch = {branch.covered + other.branch.covered, branch.total + other.branch.total};
    return *this;
  }
};

}  // namespace joulegate

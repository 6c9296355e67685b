// Stack samples of a workload, as Profiler.java writes them.
#pragma once

#include <vector>

#include "jvm/records.hpp"

namespace joulegate::compare {

struct StackSamples {
  std::vector<jvm::Record> stacks;
  int runs = 0;  // that they cover
};

// Of warm runs of all its repeatable tests.
struct Profiles {
  StackSamples base;
  StackSamples head;
};

}  // namespace joulegate::compare

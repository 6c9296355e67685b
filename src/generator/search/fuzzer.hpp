// Value fuzzing: holds a test's calls still, and climbs towards one goal by changing its values alone.
#pragma once

#include "generator/search/arena.hpp"

namespace joulegate::generator {

class Fuzzer {
 public:
  explicit Fuzzer(Arena& arena) : arena_(arena) {}

  // A few bursts: the more, the more of the recent gains were its own.
  void advance();

 private:
  void fuzz(int goal);
  bool mend_path(Test& test, const Run& run, const Goal& goal);

  Arena& arena_;
};

}  // namespace joulegate::generator

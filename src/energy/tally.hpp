// What this process and all its descendants spend from one moment on.
#pragma once

#include <algorithm>

#include "energy/meter.hpp"
#include "support/process_tree.hpp"

namespace joulegate::energy {

class Tally {
 public:
  enum class Of { WholeTree, DescendantsOnly };

  explicit Tally(Meter& meter, Of scope = Of::WholeTree)
      : meter_(meter), scope_(scope), start_(meter.read()), start_seconds_(cpu_seconds()) {}

  Expense so_far() const {
    const double seconds = std::max(cpu_seconds() - start_seconds_, 0.0);
    return {meter_.joules(start_, meter_.read(), seconds), seconds};
  }

 private:
  double cpu_seconds() const {
    return scope_ == Of::WholeTree ? tree_cpu_seconds() : descendants_cpu_seconds(::getpid());
  }

  Meter& meter_;
  Of scope_;
  Reading start_;
  double start_seconds_;
};

}  // namespace joulegate::energy

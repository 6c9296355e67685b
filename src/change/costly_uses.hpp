// What can cost far more than the bytecodes that it runs.
#pragma once

#include "change/build_output.hpp"

namespace joulegate::change {

struct CostlyUses {
  bool waits = false;  // locks too
  bool threads = false;
  bool streams = false;  // the JIT makes less of them than of a loop

  bool any() const { return waits || threads || streams; }
  CostlyUses& operator|=(const CostlyUses& more) {
    return *this = {waits || more.waits, threads || more.threads, streams || more.streams};
  }
};

// The kinds of which head has more than the base. Throws FormatError.
CostlyUses uses_brought_in(const Family& base, const Family& head);

}  // namespace joulegate::change

// One pair of sandboxed JVMs that take turns at making generated calls, under the meter.
#pragma once

#include <array>

#include "compare/stack_samples.hpp"
#include "compare/testrun_names.hpp"
#include "stats/paired_ratio.hpp"

namespace joulegate::compare {

inline constexpr std::chrono::seconds longest_call(3);

class CallPair {
 public:
  CallPair(RunContext& context, const Subject& base, const Subject& head, bool head_first);

  // The joules of one run of its last step, once the JIT is done with it. None if it does not pass on both
  // sides.
  std::optional<stats::Pair> time(const CostlyCall& call);
  // Of that step alone. Only once, as a sampled JVM is no longer fit for timing.
  Profiles sample(const CostlyCall& call);

  // The rest is about the last failure.
  const std::string& fault() const { return fault_; }
  bool hangs_only_on_head() const { return hangs_only_on_head_; }
  // The JVM failed, and not the call.
  bool is_broken() const { return is_broken_; }

 private:
  struct Side {
    const Subject& subject;
    std::optional<testrun::TestJvm> jvm;
    double joules = 0;  // these two are of all its turns, and give the price of its CPU time
    double cpu_seconds = 0;
  };

  std::optional<double> take_turn(Side& side, const CostlyCall& call);

  RunContext& context_;
  std::array<Side, 2> sides_;  // the base, and head
  bool head_first_;
  std::string fault_;
  bool has_hung_ = false;
  bool hangs_only_on_head_ = false;
  bool is_broken_ = false;
};

}  // namespace joulegate::compare

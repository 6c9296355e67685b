// Measures one workload in pairs of JVMs, one for each side.
#pragma once

#include <optional>
#include <vector>

#include <deque>

#include "compare/metered_jvm.hpp"
#include "compare/pair_source.hpp"

namespace joulegate::compare {

class Sampler final : public PairSource {
 public:
  Sampler(RunContext& context, Workload& workload)
      : context_(context), workload_(workload), trusts_tests_(workload.has_passed) {}

  // Weeds out the tests that do not pass on both sides, and chooses how often a JVM repeats the others.
  // Tests that have passed are trusted to pass again, and the first pair makes that choice.
  bool calibrate() override;
  std::optional<std::vector<PartCost>> take_pair(bool head_first) override;
  const std::string& fault() const override { return fault_; }
  bool is_broken() const override { return !fault_.empty() && jvm_failed_ && !context_.is_out_of_time(); }

  bool is_known_by_counts() const override { return workload_.has_passed; }
  bool is_dear() const override { return is_dear_; }

 private:
  // Of one run.
  struct Cost {
    Joules first_run;
    Joules warm_run;
    MeteredJvm::Leftover leftover;
  };

  bool try_workload();
  bool choose_turns(std::deque<MeteredJvm>& jvms);
  void sample_if_costlier(std::deque<MeteredJvm>& jvms, const std::vector<Cost>& costs, bool head_first);
  std::optional<std::vector<Cost>> take_turns(const std::vector<const Subject*>& sides);
  void charge_leftover(Cost& base, Cost& head);
  std::vector<PartCost> parts(const Cost& base, const Cost& head) const;
  std::nullopt_t give_up(const MeteredJvm& metered);

  RunContext& context_;
  Workload& workload_;
  bool trusts_tests_;
  bool has_turns_ = false;
  bool is_dear_ = false;
  int turns_ = 0;  // after the first run; the same on both sides, or the JIT would favour one
  int runs_per_turn_ = 0;
  bool calibrated_ = false;
  bool side_by_side_ = true;
  std::string fault_;
  bool jvm_failed_ = false;
};

}  // namespace joulegate::compare

// Runs the user's `test_command` as a whole, for projects whose tests only their own build can run.
#pragma once

#include "compare/pair_source.hpp"
#include "compare/testrun_names.hpp"
#include "support/process.hpp"

namespace joulegate::compare {

class TestCommand final : public PairSource {
 public:
  // The command gets copies of the builds, so that it may clean or rebuild them.
  TestCommand(RunContext& context, const MeasureRequest& request);

  // A first run compiles and downloads, which the later ones do not. It also tells how long head may take.
  void warm_up_base();
  // None if the command fails.
  std::optional<double> run_on_head() { return run(head_, "head"); }

  const std::optional<Stall>& stall() const { return stall_; }

  bool calibrate() override { return fault_.empty(); }
  std::optional<std::vector<PartCost>> take_pair(bool head_first) override;
  const std::string& fault() const override { return fault_; }

 private:
  struct Copy {
    fs::path directory;  // the project's
    Environment variables;
  };

  static Copy copy_build(RunContext& context, const Project& project, const fs::path& checkout);
  std::optional<double> run(const Copy& copy, const std::string& side);

  RunContext& context_;
  EnergyScope scope_;
  Copy head_;
  Copy base_;
  Daemons daemons_;  // a build's daemon does the work of later runs too
  bool has_same_tests_;
  std::optional<std::chrono::milliseconds> time_on_base_;
  std::optional<Stall> stall_;
  std::string fault_;
};

}  // namespace joulegate::compare

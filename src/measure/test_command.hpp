// Runs the user's `test_command` as a whole, for projects whose tests only their own build can run.
#pragma once

#include "measure/lab.hpp"
#include "measure/pair_source.hpp"

namespace joulegate::measure {

class TestCommand final : public PairSource {
 public:
  // The command gets copies of the builds, so that it may clean or rebuild them.
  TestCommand(Lab& lab, const MeasureRequest& request);

  // None if the command fails.
  std::optional<double> run_on_head() { return run(head_, "head"); }

  bool calibrate() override;
  std::optional<std::vector<PartCost>> take_pair(bool head_first) override;
  const std::string& fault() const override { return fault_; }

 private:
  std::optional<double> run(const fs::path& directory, const std::string& side);

  Lab& lab_;
  EnergyScope scope_;
  fs::path head_;
  fs::path base_;
  std::string fault_;
};

}  // namespace joulegate::measure

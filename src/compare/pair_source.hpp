// Something that can be run on base and head in turn, under the meter.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/energy_change.hpp"
#include "stats/paired_ratio.hpp"

namespace joulegate::compare {

// Joules for one run of a test class or a command.
struct PartCost {
  EnergyScope scope;
  stats::Pair first_run;
  int tests = 0;
  std::optional<stats::Pair> warm_run;
  int warm_tests = 0;
  bool is_beside_warm_runs = false;  // the others of its workload are repeated
  bool shares_a_start = false;       // its first run may pay for something that others use too
};

class PairSource {
 public:
  virtual ~PairSource() = default;

  // Finds out what can be measured. False after a fault.
  virtual bool calibrate() = 0;
  // The same parts in the same order each time. If this fails without a fault, they or the method have
  // changed: earlier pairs no longer count, and calibrate() is due again.
  virtual std::optional<std::vector<PartCost>> take_pair(bool head_first) = 0;
  // As a clause.
  virtual const std::string& fault() const = 0;
  // Whether the fault lies in our own run, and not in the tests or the timeout.
  virtual bool is_broken() const { return false; }
  // Whether counts chose its tests, so that the timing is a second witness.
  virtual bool is_known_by_counts() const { return false; }
  // Whether each of its JVMs takes seconds to get through a first run.
  virtual bool is_dear() const { return false; }
};

}  // namespace joulegate::compare

// The RAPL counters that Linux shows under /sys/class/powercap.
#pragma once

#include "energy/counter.hpp"

namespace joulegate::energy {

class Zone final : public Counter {
 public:
  // Throws CounterError if the counter cannot be read.
  Zone(fs::path folder, std::string name);

  bool update() override;
  double joules() const override { return static_cast<double>(total_) * 1e-6; }

 private:
  fs::path folder_;
  std::uint64_t last_;  // microjoules, like the others
  std::uint64_t range_;
  std::uint64_t total_ = 0;
};

// The zones whose sum counts nothing twice: the packages and their memory, or else the platform.
// Each has been seen to move. Throws CounterError if there are none, or if a package's counter is faulty.
// AMD repeats a socket's counter for each of its dies, where Intel's dies have counters of their own.
Counters open_zones(const fs::path& root, bool dies_share_a_counter);

}  // namespace joulegate::energy

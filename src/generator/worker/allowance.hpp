// The CPU time that one class may use, less what its validation will cost.
#pragma once

#include <algorithm>
#include <chrono>

#include "support/process.hpp"

namespace joulegate::generator {

class Allowance {
 public:
  explicit Allowance(double validation_per_test) : per_test_(validation_per_test) {}

  // `cpu_seconds` is for all turns together, or 0 for no limit. This turn began at the CPU time `start`.
  void begin_turn(double start, double cpu_seconds) {
    start_ = start - used_;
    cpu_seconds_ = cpu_seconds;
  }
  // In all turns so far. Call it at the end of each.
  double used() { return used_ = own_cpu_seconds() - start_; }
  // The allowance in which the present moment would be `point`.
  double needed_for(double point) { return (used() + reserved_) / point + validation_seconds(); }

  // `point` is a fraction of the allowance. Asking for CPU time takes a system call, so it is done once a
  // millisecond.
  bool is_before(double point) {
    if (cpu_seconds_ == 0) return true;
    if (const auto now = std::chrono::steady_clock::now(); now - asked_ > std::chrono::milliseconds(1)) {
      asked_ = now;
      used();
    }
    return used_ < point * std::max(cpu_seconds_ - validation_seconds(), cpu_seconds_ / 3) - reserved_;
  }
  // As of the last look. It stays 0 without a limit.
  double used_lately() const { return cpu_seconds_ == 0 ? 0 : used_; }
  void reserve(double cpu_seconds) { reserved_ = cpu_seconds; }
  // Leaves enough for validating that many.
  void expect_tests(std::size_t tests) { tests_ = tests; }

 private:
  double validation_seconds() const { return per_test_ * static_cast<double>(tests_); }

  double per_test_;
  double start_ = 0;
  double cpu_seconds_ = 0;
  double used_ = 0;
  double reserved_ = 0;
  std::size_t tests_ = 0;
  std::chrono::steady_clock::time_point asked_;
};

}  // namespace joulegate::generator

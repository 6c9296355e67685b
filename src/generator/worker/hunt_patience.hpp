// Ends the hunt for mutants once it kills none any more. Its count of tries does not, if tests are slow.
#pragma once

#include <algorithm>
#include <utility>

namespace joulegate::generator {

// Times are in CPU-seconds.
class HuntPatience {
 public:
  explicit HuntPatience(double start) : start_(start), last_kill_(start) {}

  // Each kill adds a test.
  bool lasts(double now, std::size_t tests) {
    constexpr double least = 2;
    if (std::exchange(tests_, tests) != tests) last_kill_ = now;
    return now - last_kill_ < std::max(least, last_kill_ - start_);
  }

 private:
  double start_;
  double last_kill_;
  std::size_t tests_ = 0;
};

}  // namespace joulegate::generator

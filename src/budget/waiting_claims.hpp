// Shares what is left of a budget among those that have not begun.
#pragma once

#include <algorithm>

namespace joulegate::budget {

class WaitingClaims {
 public:
  void add(double least, double weight) {
    least_ += least;
    weight_ += weight;
  }

  // Takes one of them out. It gets its least, and by weight a part of what the others do not need.
  double grant(double least, double weight, double left) {
    const double amount = least + std::max(left - least_, 0.0) * weight / weight_;
    add(-least, -weight);
    return amount;
  }

 private:
  double least_ = 0;
  double weight_ = 0;
};

}  // namespace joulegate::budget

// The adaptive policy: which class searches next, and for how long. It knows no clock and no worker.
#pragma once

#include <optional>
#include <vector>

#include "generator/worker/messages.hpp"

namespace joulegate::budget {

// All in CPU-seconds, which include finishing and validating the suite.
struct Claim {
  double least = 0;
  double weight = 1;
  std::optional<double> useful_before;
};

struct Slice {
  std::size_t index = 0;  // of the claim
  double allowance = 0;   // for all its slices together
  bool is_last = false;
};

class Slices {
 public:
  // The most pressing claim comes first.
  explicit Slices(const std::vector<Claim>& claims);

  // `budget` is for all the claims. No slice adds more than `longest`. None once all is done; a claim that
  // never got a slice did not fit.
  std::optional<Slice> next(double budget, double longest);
  // One of these follows each slice.
  void pause(std::size_t index, const generator::Standing& standing);
  void finish(std::size_t index, double cost);

  double committed() const;

 private:
  enum class State { Waiting, Paused, Over };
  struct Account {
    Claim claim;
    State state = State::Waiting;
    double allowance = 0;  // its cost, once it is over
    double promise = 0;    // the expected gain of one more second
  };

  double first_slice(const Account& account, double free) const;
  Slice grant(Account& account, double more, double longest, bool is_last);

  std::vector<Account> accounts_;
  double mean_weight_ = 0;
};

}  // namespace joulegate::budget

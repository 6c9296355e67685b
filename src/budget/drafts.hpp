// The suites of one module that wait for validation, and what that makes of their classes' results.
#pragma once

#include "budget/prices.hpp"
#include "generator/worker/validation.hpp"

namespace joulegate::budget {

class Drafts {
 public:
  explicit Drafts(const TargetGroup& group) : group_(group) {}

  // Takes the draft and the repairs out of the report. All subjects must lie in one vector.
  void add(Subject& subject, generator::SearchReport& report);
  bool is_empty() const { return drafts_.empty(); }
  // What validating them is expected to cost, in CPU-seconds.
  double price(const Prices& prices) const { return is_empty() ? 0 : prices.validation + for_tests_; }
  // None is left afterwards.
  void validate(generator::WorkerLauncher& launcher, const std::function<bool()>& can_afford_mending);

 private:
  struct Draft {
    Subject* subject;
    generator::PendingSuite suite;
    std::size_t tests;  // before validation
    int mutants;
  };

  static void settle(Draft& draft);

  const TargetGroup& group_;
  std::vector<Draft> drafts_;
  double for_tests_ = 0;
};

}  // namespace joulegate::budget

// Runs one pattern on head and on the base, and sets their work against each other.
#pragma once

#include "generator/costs/counted_side.hpp"

namespace joulegate::generator {

// One step of a pattern at one size.
struct StepContrast {
  int position = 0;
  int calls = 1;
  StepCost base;
  StepCost head;

  double extra() const { return head.units - base.units; }
  // Near 1 for a call whose work is too small to matter, whatever its true ratio.
  double damped_ratio() const {
    constexpr double trifle = 1000;
    return (head.units + trifle * calls) / (base.units + trifle * calls);
  }
};

struct Contrast {
  TrialOrder order;
  std::vector<PatternStep> steps;
  Trial head;
  Trial base;
  std::vector<StepContrast> calls;  // the steps that are calls, if head returned

  bool have_returned() const { return head.has_returned() && base.has_returned(); }
  // Null if there is no such call.
  const StepContrast* at(int position) const;
  // Whether the whole pattern gains, or loses, most of what that call does. Else the work has only moved.
  bool shows_in_total(const StepContrast& call) const;
};

class BothSides {
 public:
  // `base` is null if there is none.
  BothSides(CountedSide& head, CountedSide* base, Types& types) : head_(head), base_(base), types_(types) {}

  // The base runs only if head has returned. It takes away the growths that do not fit.
  Contrast run(Pattern& pattern, const TrialOrder& order);
  // Alone.
  Trial run_base(const Pattern& pattern, const Contrast& contrast);
  // Whether both gave the same values, but for those that differ from run to run. It must have its outcome.
  bool is_alike(const Pattern& pattern, const Contrast& contrast);

  std::uint64_t runs() const { return runs_; }

 private:
  Trial run_on(CountedSide& side, const Pattern& pattern, const Contrast& contrast);

  CountedSide& head_;
  CountedSide* base_;
  Types& types_;
  std::uint64_t runs_ = 0;
};

// "a.b.Foo.total".
std::string name_of_called(const Statement& call);

}  // namespace joulegate::generator

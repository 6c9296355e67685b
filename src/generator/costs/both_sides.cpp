#include "generator/costs/both_sides.hpp"

#include <algorithm>

#include "generator/suite/differences.hpp"

namespace joulegate::generator {

const StepContrast* Contrast::at(int position) const {
  const auto found = std::ranges::find(calls, position, &StepContrast::position);
  return found == calls.end() ? nullptr : &*found;
}

bool Contrast::shows_in_total(const StepContrast& call) const {
  double total = 0;
  for (const StepContrast& each : calls) total += each.extra();
  return call.extra() != 0 && total / call.extra() > 0.5;
}

Trial BothSides::run_on(CountedSide& side, const Pattern& pattern, const Contrast& contrast) {
  Trial trial = side.run(pattern, contrast.steps, contrast.order);
  ++runs_;
  return trial;
}

Trial BothSides::run_base(const Pattern& pattern, const Contrast& contrast) {
  return base_ != nullptr && fits_classes(pattern.test, base_->classes()) ? run_on(*base_, pattern, contrast)
                                                                          : Trial{};
}

Contrast BothSides::run(Pattern& pattern, const TrialOrder& order) {
  Contrast found{order, steps_of(pattern, types_)};
  found.head = run_on(head_, pattern, found);
  if (!found.head.has_returned()) return found;
  found.base = run_base(pattern, found);
  for (std::size_t i = 0; i < found.steps.size(); ++i) {
    const int position = found.steps[i].position;
    const Statement& statement = pattern.test[position];
    if (!statement.is_call() || statement.operation->kind > Operation::Kind::StaticMethod) continue;
    found.calls.push_back(
        {position, pattern.is_loop(position) ? pattern.growths[position].count(order.size) : 1,
         found.base.has_returned() ? found.base.steps[i] : StepCost{}, found.head.steps[i]});
  }
  return found;
}

bool BothSides::is_alike(const Pattern& pattern, const Contrast& contrast) {
  if (!contrast.have_returned()) return false;
  const auto differing_steps = [](const Trial& one, const Trial& other) {
    std::set<std::size_t> steps;
    for (std::size_t i = 0; i < std::min(one.digests.size(), other.digests.size()); ++i) {
      const bool is_of_one_class = one.result_fields[i] >> 32 == other.result_fields[i] >> 32;
      if (one.digests[i] != other.digests[i] ||
          (is_of_one_class && one.result_fields[i] != other.result_fields[i]))
        steps.insert(i);
    }
    return steps;
  };
  const std::set<std::size_t> differing = differing_steps(contrast.head, contrast.base);
  if (differing.empty()) return true;
  const Trial again = run_on(head_, pattern, contrast);
  return again.has_returned() && std::ranges::includes(differing_steps(contrast.head, again), differing);
}

std::string name_of_called(const Statement& call) {
  return method_name(bytecode::dotted(call.operation->owner->name), call.operation->member->name);
}

}  // namespace joulegate::generator

#include "generator/costs/round_trips.hpp"

#include <algorithm>

#include "bytecode/code.hpp"
#include "generator/testcase/collaborators.hpp"
#include "generator/testcase/usage.hpp"

namespace joulegate::generator {
namespace {

std::string_view name_in(const std::string& key) { return std::string_view(key).substr(0, key.find('(')); }

}  // namespace

bool is_due_to_mocks(const StepContrast& call, int size) {
  constexpr double units_of_a_mock_call = 300;
  const int more_calls = std::abs(call.head.mock_calls - call.base.mock_calls);
  return units_of_a_mock_call * more_calls > std::abs(call.extra()) ||
         is_once_for_each_item(more_calls / call.calls, size);
}

bool RoundTripFinder::has_many_mock_calls(const Contrast& contrast) {
  return contrast.have_returned() && std::ranges::any_of(contrast.calls, [&](const StepContrast& call) {
           return call.calls == 1 &&
                  is_once_for_each_item(std::max(call.head.mock_calls, call.base.mock_calls),
                                        contrast.order.size);
         });
}

bool RoundTripFinder::base_may_call(const Statement& call, std::string_view method) {
  const bytecode::ClassFile* owner = base_.try_find(call.operation->owner->name);
  const bytecode::Member* member =
      owner != nullptr ? owner->method(call.operation->member->name, call.operation->member->descriptor)
                       : nullptr;
  return member == nullptr || usage_of(base_, {{owner, member}}).names.contains(method);
}

// A customer may be called Client too, and has getters.
bool RoundTripFinder::leaves_the_process(const std::string& class_name, const std::string& method) {
  for (const bytecode::ClassFile* file : head_.lineage(class_name)) {
    for (const bytecode::Member& member : file->methods) {
      const auto code =
          method.starts_with(member.name + "(") ? bytecode::read_code(*file, member) : std::nullopt;
      if (code && std::ranges::none_of(code->instructions, &bytecode::Instruction::is_call)) return false;
    }
  }
  return is_remote(head_, class_name);
}

// A retry has as many calls for any input.
bool RoundTripFinder::grows_with_the_input(Pattern pattern, const MockCall& call, int size) {
  const Contrast smaller = sides_.run(pattern, {std::max(size / 4, 1), true, true});
  return smaller.head.has_returned() &&
         std::ranges::none_of(smaller.head.mock_calls, [&](const MockCall& each) {
           return each.statement == call.statement && each.method == call.method &&
                  2 * each.times > call.times;
         });
}

std::optional<RoundTrips> RoundTripFinder::look_at(const Pattern& pattern, const Contrast& contrast) {
  const auto is_made_by = [](const StepContrast& call) {
    return [&](const MockCall& each) { return each.statement == call.position; };
  };
  std::optional<RoundTrips> found;
  for (const StepContrast& call : contrast.calls) {
    if (call.calls > 1) continue;
    const std::string called = name_of_called(pattern.test[call.position]);
    const auto class_of = [&](const MockCall& each) { return pattern.test[each.mock].type->name; };
    const auto callee_of = [&](const MockCall& each) {
      return method_name(bytecode::dotted(class_of(each)), std::string(name_in(each.method)));
    };
    std::vector<MockCall> on_base, on_head;
    std::ranges::copy_if(contrast.base.mock_calls, std::back_inserter(on_base), is_made_by(call));
    std::ranges::copy_if(contrast.head.mock_calls, std::back_inserter(on_head), is_made_by(call));
    bool was_base_starved = false;  // of an answer that would have fed a loop of its own
    for (const MockCall& each : on_base) {
      const bool is_gone = std::ranges::count(on_head, each.method, &MockCall::method) == 0;
      // Any other may have taken the place of one that is gone.
      if (is_once_for_each_item(each.times, contrast.order.size))
        repeated_on_base_.emplace(called, is_gone ? "" : callee_of(each));
      was_base_starved |= !each.is_stubbed && is_gone;
    }
    for (const MockCall& each : on_head) {
      if (!is_once_for_each_item(each.times, contrast.order.size) ||
          !leaves_the_process(class_of(each), each.method) ||
          (was_base_starved && base_may_call(pattern.test[call.position], name_in(each.method))))
        continue;
      if (!found && !is_old(called, callee_of(each)) &&
          grows_with_the_input(pattern, each, contrast.order.size))
        found = {call.position, callee_of(each), each.times};
    }
  }
  return found;
}

bool RoundTripFinder::is_old(const std::string& called, const std::string& callee) const {
  return repeated_on_base_.contains({called, callee}) || repeated_on_base_.contains({called, ""});
}

}  // namespace joulegate::generator

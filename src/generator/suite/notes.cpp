#include "generator/suite/notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/goals/guards.hpp"
#include "generator/junit/names.hpp"
#include "jvm/records.hpp"

namespace joulegate::generator {
namespace {

// As "System.getenv". Empty if no call on that line has a guard.
std::string guarded_call_at(bytecode::ClassPath& classes, const bytecode::ClassFile& file,
                            const std::string& name, int line) try {
  for (const bytecode::Member& method : file.methods) {
    const std::optional<bytecode::Code> code =
        method.name == name ? bytecode::read_code(file, method) : std::nullopt;
    for (const bytecode::Instruction& it : code ? code->instructions : std::vector<bytecode::Instruction>{}) {
      if (it.line != line || !it.is_call()) continue;
      const bytecode::MemberRef callee = file.pool.member(it.operand);
      if (!may_refuse(guard_for(classes, callee))) continue;
      return callee.name == "<init>" ? "new " + simple_name(callee.owner)
                                     : fmt::format("{}.{}", simple_name(callee.owner), callee.name);
    }
  }
  return {};
} catch (const bytecode::FormatError&) {
  return {};
}

}  // namespace

std::string shortfall_note(const Plan& plan, const Scope& scope, const std::vector<Touch>& touches) {
  std::vector<bool> is_reached(plan.slot_count);
  for (const Touch& touch : touches)
    is_reached[touch.slot] = is_reached[touch.slot] || touch.distance <= reached_by_mishap;
  int branches = 0;
  int covered = 0;
  bool lacks_line = false;
  for (std::size_t id = 0; id < plan.goals.size(); ++id) {
    const Goal& goal = plan.goals[id];
    if (!goal.is_basic() || scope.settled[id]) continue;
    const bool is_covered = std::ranges::any_of(goal.slots, [&](int slot) { return is_reached[slot]; });
    branches += goal.kind == Goal::Kind::Branch ? 1 : 0;
    covered += goal.kind == Goal::Kind::Branch && is_covered ? 1 : 0;
    lacks_line |= !is_covered;
  }
  if (covered < branches)
    return fmt::format("its tests cover {} of {} branches that needed one", covered, branches);
  return lacks_line ? "its tests leave some lines out" : "";
}

std::string obstacle_note(const std::string& class_name, const std::string& fixture_problem,
                          const Executor& executor, bytecode::ClassPath& classes) {
  const auto commonest =
      std::ranges::max_element(executor.refusals(), {}, [](const auto& each) { return each.second; });
  if (!fixture_problem.empty() || commonest == executor.refusals().end()) return fixture_problem;
  const jvm::Record place = jvm::read_record(commonest->first);
  const bytecode::ClassFile* file = classes.try_find(bytecode::slashed(place.text(0)));
  if (file == nullptr) return {};
  const std::string call = guarded_call_at(classes, *file, place.text(1), place.small_number(2));
  return fmt::format(
      "{}.{} {} in line {}, which no generated test may; pass {} in as a dependency", simple_name(file->name),
      place.text(1), call.empty() ? "uses its environment or static state" : "calls " + call,
      place.small_number(2),
      classes.source_of(file->name) == classes.source_of(class_name) ? "that" : "what leads there");
}

}  // namespace joulegate::generator

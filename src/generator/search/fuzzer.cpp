#include "generator/search/fuzzer.hpp"

#include <algorithm>
#include <cmath>

#include "generator/search/operand_mutation.hpp"

namespace joulegate::generator {
namespace {

constexpr int burst_length = 16;
constexpr int deepest_mending = 8;
constexpr int most_mendings = 3;  // a length, and then a checksum

}  // namespace

// A step towards a goal often breaks a condition on the way to it, such as a length that must match.
bool Fuzzer::mend_path(Test& test, const Run& run, const Goal& goal) {
  const Goal* step = &goal;
  for (int depth = 0; depth < deepest_mending && !step->controllers.empty(); ++depth) {
    step = &arena_.plan.goals[arena_.random.pick(step->controllers)];
    const float distance = distance_in(run, *step);
    if (std::isinf(distance)) continue;
    return distance > 0 && apply_operands(test, step->operands, arena_.runner.operands(*step), arena_.random);
  }
  return false;
}

void Fuzzer::fuzz(int id) {
  const Goal& goal = arena_.plan.goals[id];
  const EntryPointer parent = arena_.parent_for(id);
  const double before = arena_.effort();
  arena_.charge(id, 1);
  if (parent == nullptr || std::ranges::none_of(parent->test, &Statement::is_literal)) return;
  arena_.values.focus(&arena_.plan.methods[goal.method].constants);
  Test current = parent->test;
  float nearest = std::numeric_limits<float>::infinity();
  std::optional<Operands> operands;
  for (int left = burst_length, step = 0; left > 0 && arena_.has_time() && !arena_.archive.covers(goal);
       --left, ++step) {
    Test test = current;
    const bool is_guided = operands && arena_.random.chance(0.5) &&
                           apply_operands(test, goal.operands, *operands, arena_.random);
    if (step > 0 && !is_guided) arena_.variation.mutate_values(test);
    Arena::Outcome outcome = arena_.evaluate(test, parent->cost);
    for (int left_to_mend = operands && (is_guided || arena_.random.chance(0.3)) ? most_mendings : 0;
         left_to_mend > 0 && outcome.run != nullptr && arena_.has_time() &&
         std::isinf(distance_in(*outcome.run, goal)) && mend_path(test, *outcome.run, goal);
         --left_to_mend) {
      outcome = arena_.evaluate(test, parent->cost);
    }
    if (outcome.run == nullptr) continue;
    const float distance = distance_in(*outcome.run, goal);
    if (distance > nearest || (std::isinf(distance) && step > 0)) continue;
    if (distance < nearest && step < 20 * burst_length) left = burst_length;
    if (distance == nearest && weight_of(test) > weight_of(current) + 64) continue;
    nearest = distance;
    if (!std::isinf(distance) && arena_.techniques.seeding) operands = arena_.runner.operands(goal);
    current = std::move(test);
  }
  arena_.charge(id, arena_.effort() - before);
}

void Fuzzer::advance() {
  arena_.set_fuzzing(true);
  for (int burst = 0; burst < 3; ++burst) {
    const int goal = arena_.random.chance(0.15 + arena_.fuzzing_merit()) ? arena_.pick_goal() : -1;
    if (goal >= 0) fuzz(goal);
  }
  arena_.set_fuzzing(false);
}

}  // namespace joulegate::generator

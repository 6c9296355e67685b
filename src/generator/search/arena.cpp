#include "generator/search/arena.hpp"

#include <algorithm>

#include "generator/search/completion.hpp"

namespace joulegate::generator {
namespace {

constexpr int light_fuel = 6'000, heavy_fuel = 1'500'000;
constexpr double fuel_per_effort = 600;
constexpr double timeout_effort = 10'000;
constexpr double heavy_share = 0.15;
constexpr int most_completions = 8;

}  // namespace

Arena::Arena(const Plan& goals, const Scope& wanted, Runner& executor, Builder& calls, Values& literals,
             Random& source, Techniques chosen)
    : plan(goals),
      scope(wanted),
      runner(executor),
      builder(calls),
      values(literals),
      random(source),
      techniques(chosen),
      variation(builder, values, random),
      archive(plan),
      goals_of_(plan.slot_count),
      callers_(plan.methods.size()),
      efforts_(plan.goals.size()) {
  for (std::size_t goal = 0; goal < plan.goals.size(); ++goal) {
    for (const int slot : plan.goals[goal].slots) goals_of_[slot].push_back(static_cast<int>(goal));
  }
  for (const Operation* operation : builder.catalog().targets()) {
    const auto method = plan.method_of.find(operation->member);
    if (method != plan.method_of.end()) callers_[method->second].push_back(operation);
  }
  refresh_goals();
}

void Arena::allow(std::uint64_t evaluations, std::function<bool()> is_in_time) {
  deadline_ = evaluations_ + evaluations;
  is_in_time_ = std::move(is_in_time);
}

// Most tests need little fuel, and most that run out would never end. So only a share of the effort goes
// into finding those that are merely heavy.
const Run* Arena::execute(const Test& test, int parent_cost) {
  const auto run_with = [&](int fuel) {
    const Run& run = runner.run(test, fuel);
    ++evaluations_;
    effort_ += 1 + run.executed / 16.0 + run.cost / fuel_per_effort +
               (run.ending == Ending::TimedOut ? timeout_effort : 0);
    return &run;
  };
  const int fuel = std::clamp(3 * parent_cost, light_fuel, heavy_fuel);
  const Run* run = run_with(fuel);
  if (run->ending == Ending::OutOfFuel && fuel < heavy_fuel && has_time() &&
      heavy_effort_ < heavy_share * effort_ + 2e4) {
    const double before = effort_;
    run = run_with(random.chance(0.2) ? heavy_fuel : std::min(heavy_fuel, 25 * fuel));
    heavy_effort_ += effort_ - before;
  }
  builder.learn(test, *run);
  return run;
}

Arena::Outcome Arena::evaluate(Test& test, int parent_cost) {
  Outcome outcome = evaluate_as_it_is(test, parent_cost);
  for (int round = 0; round < most_completions && !is_fuzzing_ && outcome.run != nullptr && has_time();
       ++round) {
    Test completed = outcome.run->has_unstubbed_calls || outcome.run->is_mishap ? test : Test{};
    if (!complete(completed, *outcome.run, runner, builder, random)) break;
    test = std::move(completed);
    outcome = evaluate_as_it_is(test, parent_cost);
  }
  return outcome;
}

Arena::Outcome Arena::evaluate_as_it_is(Test& test, int parent_cost) {
  const Run* run = execute(test, parent_cost);
  if (!run->is_usable()) return {};
  test.resize(run->executed);
  const int weight = weight_for(test, *run);
  const Archive::News news = archive.assess(test, *run, weight);
  if (news == Archive::News::None) return {run, nullptr, weight};
  if (news != Archive::News::Nearer) {
    // What only a first run does, such as filling a cache, is not this test's to keep.
    run = &runner.audit(test, 2 * run->cost + light_fuel);
    if (!run->is_usable() || run->executed != length(test)) return {};
  }
  auto entry = std::make_shared<Entry>(Entry{test, weight_for(test, *run), run->cost});
  const std::vector<int>& improved = archive.add(entry, *run);
  note_improvements(improved);
  if (news == Archive::News::Covers && !improved.empty()) {
    if (techniques.object_pool) builder.collect_objects(test, *run);
    discoveries_.push_back(entry);
  }
  is_stale_ |= news != Archive::News::Nearer || (run->is_mishap && !improved.empty());
  return {run, entry, entry->weight};
}

void Arena::note_improvements(const std::vector<int>& cells) {
  for (const int cell : cells) {
    if (cell >= plan.slot_count) continue;
    for (const int id : goals_of_[cell]) {
      const Goal& goal = plan.goals[id];
      if (goal.kind == Goal::Kind::Direct) continue;
      efforts_[id] /= 2;
      if (goal.operands != OperandKind::None) values.remember(goal, runner.operands(goal));
      if (!archive.covers(goal)) continue;
      if (goal.kind != Goal::Kind::Guidance) {
        last_progress_ = effort_;
        if (!scope.settled[id]) last_wanted_progress_ = effort_;
        fuzzing_merit_ += 0.03 * ((is_fuzzing_ ? 1 : 0) - fuzzing_merit_);
      }
      if (goal.kind == Goal::Kind::Branch && !scope.settled[id]) gains_.push_back(evaluations_);
      if (goal.operands == OperandKind::Text) runner.retire(cell);
    }
  }
}

void Arena::adopt(Test test) {
  if (test.empty()) return;
  deadline_ = evaluations_ + 2;
  evaluate_as_it_is(test, heavy_fuel);
}

// A goal is active once a goal that it depends on is covered.
void Arena::refresh_goals() {
  std::vector<int> active;
  active_guidance_.clear();
  open_goals_ = open_boundaries_ = 0;
  for (int id = 0; id < static_cast<int>(plan.goals.size()); ++id) {
    const Goal& goal = plan.goals[id];
    if (goal.kind == Goal::Kind::Direct || archive.covers(goal)) continue;
    if (!scope.settled[id]) {
      open_goals_ += goal.is_basic() ? 1 : 0;
      open_boundaries_ += goal.kind == Goal::Kind::Boundary ? 1 : 0;
    }
    const bool is_reached = archive.best(goal) != nullptr;
    if (goal.kind == Goal::Kind::Guidance) {
      if (is_reached) active_guidance_.push_back(id);
      continue;
    }
    const auto is_covered = [&](int other) { return archive.reaches(plan.goals[other]); };
    const bool can_be_called = goal.controllers.empty() && !callers_[goal.method].empty();
    if (is_reached || can_be_called || std::ranges::any_of(goal.controllers, is_covered))
      active.push_back(id);
  }
  if (active != active_) ++changes_;
  active_ = std::move(active);
  corpus_ = archive.covering();
  is_stale_ = false;
  last_refresh_ = evaluations_;
}

// The test that came nearest. If none got as far as the goal's own comparison, basic block coverage prefers
// the one that ran furthest towards it before it threw.
EntryPointer Arena::parent_for(int id) {
  const Goal& goal = plan.goals[id];
  if (const EntryPointer& best = archive.best(goal)) return best;
  for (int point = goal.previous; techniques.block_coverage && point >= 0;
       point = plan.goals[point].previous) {
    if (archive.reaches(plan.goals[point])) return archive.best(plan.goals[point]);
  }
  const std::size_t first = random.below(goal.controllers.size());
  for (std::size_t i = 0; i < goal.controllers.size(); ++i) {
    const Goal& controller = plan.goals[goal.controllers[(first + i) % goal.controllers.size()]];
    if (archive.reaches(controller)) return archive.best(controller);
  }
  return nullptr;
}

// Goals that have not moved for long get less, as they may well be infeasible.
int Arena::pick_goal() {
  const bool is_guidance = active_.empty() || (!active_guidance_.empty() && random.chance(0.25));
  const std::vector<int>& goals = is_guidance ? active_guidance_ : active_;
  if (goals.empty()) return -1;
  const auto burden = [&](int id) {
    const Goal& goal = plan.goals[id];
    // A settled goal may still lie on the way to an open one.
    const bool is_minor =
        goal.kind == Goal::Kind::Boundary || !plan.methods[goal.method].is_target || scope.settled[id];
    return (efforts_[id] + 20) * (is_minor ? 4 : 1) / (scope.changed[goal.method] ? 4 : 1);
  };
  int best = random.pick(goals);
  for (int draw = 0; draw < 3; ++draw) {
    const int other = random.pick(goals);
    if (burden(other) < burden(best)) best = other;
  }
  return best;
}

}  // namespace joulegate::generator

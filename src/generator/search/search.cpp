#include "generator/search/search.hpp"

#include <algorithm>
#include <cmath>

#include "generator/search/operand_mutation.hpp"

namespace joulegate::generator {
namespace {

constexpr int light_fuel = 6'000, heavy_fuel = 1'500'000;
constexpr double fuel_per_effort = 600;
constexpr double timeout_effort = 10'000;
constexpr double heavy_share = 0.15;
constexpr int burst_length = 16;
constexpr int deepest_mending = 6;
constexpr int longest_drift = 2500;            // in weight
constexpr std::size_t most_ranked_goals = 16;  // with more, the first front fills the population by itself

int weight_for(const Test& test, const Run& run) {
  // A test that ends normally can assert more.
  return burden_of(test, run.cost) + (run.ending == Ending::Threw ? 1000 : 0);
}

}  // namespace

Search::Search(const Plan& plan, const Scope& scope, Runner& runner, Builder& builder, Values& values,
               Random& random, Techniques techniques)
    : plan_(plan),
      scope_(scope),
      runner_(runner),
      builder_(builder),
      values_(values),
      random_(random),
      techniques_(techniques),
      variation_(builder, values, random),
      archive_(plan),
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

// Most tests need little fuel, and most that run out would never end. So only a share of the effort goes
// into finding those that are merely heavy.
const Run* Search::execute(const Test& test, int parent_cost) {
  const auto run_with = [&](int fuel) {
    const Run& run = runner_.run(test, fuel);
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
    run = run_with(random_.chance(0.2) ? heavy_fuel : std::min(heavy_fuel, 25 * fuel));
    heavy_effort_ += effort_ - before;
  }
  builder_.learn(test, *run);
  return run;
}

Search::Outcome Search::evaluate(Test& test, int parent_cost) {
  const Run* run = execute(test, parent_cost);
  if (!run->is_usable()) return {};
  test.resize(run->executed);
  const int weight = weight_for(test, *run);
  const Archive::News news = archive_.assess(test, *run, weight);
  if (news == Archive::News::None) return {run};
  if (news != Archive::News::Nearer) {
    // What only a first run does, such as filling a cache, is not this test's to keep.
    run = &runner_.audit(test, 2 * run->cost + light_fuel);
    if (!run->is_usable() || run->executed != length(test)) return {};
  }
  auto entry = std::make_shared<Entry>(Entry{test, weight_for(test, *run), run->cost});
  const std::vector<int>& improved = archive_.add(entry, *run);
  note_improvements(improved);
  if (news == Archive::News::Covers && !improved.empty()) {
    builder_.collect_objects(test, *run);
    discoveries_.push_back(entry);
  }
  is_stale_ |= news != Archive::News::Nearer;
  return {run, entry};
}

void Search::note_improvements(const std::vector<int>& cells) {
  for (const int cell : cells) {
    if (cell >= plan_.slot_count) continue;
    for (const int id : goals_of_[cell]) {
      const Goal& goal = plan_.goals[id];
      if (goal.kind == Goal::Kind::Direct) continue;
      efforts_[id] /= 2;
      if (goal.operands != OperandKind::None) values_.remember(goal, runner_.operands(goal));
      if (!archive_.covers(goal)) continue;
      if (goal.kind != Goal::Kind::Guidance) {
        last_progress_ = evaluations_;
        fuzzing_merit_ += 0.03 * ((is_fuzzing_ ? 1 : 0) - fuzzing_merit_);
      }
      if (goal.kind == Goal::Kind::Branch && !scope_.settled[id]) gains_.push_back(evaluations_);
      if (goal.operands == OperandKind::Text) runner_.retire(cell);
    }
  }
}

void Search::adopt(Test test) {
  if (test.empty()) return;
  deadline_ = evaluations_ + 2;
  evaluate(test, heavy_fuel);
}

// A goal is active once a goal that it depends on is covered.
void Search::refresh_goals() {
  std::vector<int> active;
  active_guidance_.clear();
  open_goals_ = open_boundaries_ = 0;
  for (int id = 0; id < static_cast<int>(plan_.goals.size()); ++id) {
    const Goal& goal = plan_.goals[id];
    if (goal.kind == Goal::Kind::Direct || archive_.covers(goal)) continue;
    if (!scope_.settled[id]) {
      open_goals_ += goal.is_basic() ? 1 : 0;
      open_boundaries_ += goal.kind == Goal::Kind::Boundary ? 1 : 0;
    }
    const bool is_reached = archive_.best(goal) != nullptr;
    if (goal.kind == Goal::Kind::Guidance) {
      if (is_reached) active_guidance_.push_back(id);
      continue;
    }
    const auto is_covered = [&](int other) { return archive_.covers(plan_.goals[other]); };
    const bool can_be_called = goal.controllers.empty() && !callers_[goal.method].empty();
    if (is_reached || can_be_called || std::ranges::any_of(goal.controllers, is_covered))
      active.push_back(id);
  }
  if (active != active_) population_.clear();
  active_ = std::move(active);
  corpus_ = archive_.covering();
  is_stale_ = false;
  last_refresh_ = evaluations_;
}

// The test that came nearest. If none got as far as the goal's own comparison, basic block coverage prefers
// the one that ran furthest towards it before it threw.
EntryPointer Search::parent_for(int id) {
  const Goal& goal = plan_.goals[id];
  if (const EntryPointer& best = archive_.best(goal)) return best;
  for (int point = goal.previous; techniques_.block_coverage && point >= 0;
       point = plan_.goals[point].previous) {
    if (archive_.covers(plan_.goals[point])) return archive_.best(plan_.goals[point]);
  }
  const std::size_t first = random_.below(goal.controllers.size());
  for (std::size_t i = 0; i < goal.controllers.size(); ++i) {
    const Goal& controller = plan_.goals[goal.controllers[(first + i) % goal.controllers.size()]];
    if (archive_.covers(controller)) return archive_.best(controller);
  }
  return nullptr;
}

// Goals that have not moved for long get less, as they may well be infeasible.
int Search::pick_goal() {
  const bool is_guidance = active_.empty() || (!active_guidance_.empty() && random_.chance(0.25));
  const std::vector<int>& goals = is_guidance ? active_guidance_ : active_;
  if (goals.empty()) return -1;
  const auto burden = [&](int id) {
    const Goal& goal = plan_.goals[id];
    // A settled goal may still lie on the way to an open one.
    const bool is_minor =
        goal.kind == Goal::Kind::Boundary || !plan_.methods[goal.method].is_target || scope_.settled[id];
    return (efforts_[id] + 20) * (is_minor ? 4 : 1) / (scope_.changed[goal.method] ? 4 : 1);
  };
  int best = random_.pick(goals);
  for (int draw = 0; draw < 3; ++draw) {
    const int other = random_.pick(goals);
    if (burden(other) < burden(best)) best = other;
  }
  return best;
}

EntryPointer Search::pick_from_corpus() {
  EntryPointer best = random_.pick(corpus_);
  for (int draw = 0; draw < 2; ++draw) {
    const EntryPointer& other = random_.pick(corpus_);
    if (other->effort < best->effort) best = other;
  }
  return best;
}

void Search::offer_to_population(Test& test, const Outcome& outcome) {
  if (outcome.run == nullptr || active_.size() > most_ranked_goals || test.empty()) return;
  Individual individual;
  individual.distances.reserve(active_.size());
  for (const int goal : active_) individual.distances.push_back(distance_in(*outcome.run, plan_.goals[goal]));
  if (std::ranges::all_of(individual.distances, [](float distance) { return std::isinf(distance); })) return;
  const int weight = weight_for(test, *outcome.run);
  if (weight > longest_drift) return;
  individual.entry = std::make_shared<Entry>(Entry{std::move(test), weight, outcome.run->cost});
  population_.push_back(std::move(individual));
}

void Search::breed() {
  const double before = effort_;
  const int choice = random_.below(100);
  const int id = choice < 60 ? pick_goal() : -1;
  const Goal* goal = id >= 0 ? &plan_.goals[id] : nullptr;
  values_.focus(goal != nullptr ? &plan_.methods[goal->method].constants : nullptr);
  EntryPointer parent;
  if (goal != nullptr && choice < 52) parent = parent_for(id);
  if (goal == nullptr && choice < 90 && !corpus_.empty()) parent = pick_from_corpus();
  if (choice < 10 && !population_.empty()) parent = random_.pick(population_).entry;

  Test test;
  if (parent == nullptr) {
    const bool has_caller = goal != nullptr && !callers_[goal->method].empty();
    test = variation_.random_test(has_caller ? random_.pick(callers_[goal->method]) : nullptr);
  } else if (!corpus_.empty() && random_.chance(0.15)) {
    test = variation_.cross(random_.pick(corpus_)->test, parent->test);
    if (random_.chance(0.3)) variation_.mutate(test);
  } else {
    test = parent->test;
    const bool only_values = goal == nullptr && techniques_.fuzzing && random_.chance(0.5);
    if (!only_values || variation_.mutate_values(test) == no_value) variation_.mutate(test);
  }
  const Outcome outcome = evaluate(test, parent != nullptr ? parent->cost : 0);
  if (parent != nullptr) parent->effort += effort_ - before;
  if (goal != nullptr) efforts_[id] += effort_ - before;
  if (goal != nullptr && outcome.run != nullptr && outcome.entry == nullptr && random_.chance(0.1)) {
    const int weight = weight_for(test, *outcome.run);
    if (weight <= longest_drift)
      archive_.drift(*goal, std::make_shared<Entry>(Entry{test, weight, outcome.run->cost}), *outcome.run);
  }
  offer_to_population(test, outcome);
}

// A step towards a goal often breaks a condition on the way to it, such as a length that must match.
bool Search::mend_path(Test& test, const Run& run, const Goal& goal) {
  const Goal* step = &goal;
  for (int depth = 0; depth < deepest_mending && !step->controllers.empty(); ++depth) {
    step = &plan_.goals[random_.pick(step->controllers)];
    const float distance = distance_in(run, *step);
    if (std::isinf(distance)) continue;
    return distance > 0 && apply_operands(test, step->operands, runner_.operands(*step), random_);
  }
  return false;
}

// Holds the calls still, and climbs towards one goal by changing values alone.
void Search::fuzz(int id) {
  const Goal& goal = plan_.goals[id];
  const EntryPointer parent = parent_for(id);
  const double before = effort_;
  efforts_[id] += 1;
  if (parent == nullptr || std::ranges::none_of(parent->test, &Statement::is_literal)) return;
  values_.focus(&plan_.methods[goal.method].constants);
  Test current = parent->test;
  float nearest = std::numeric_limits<float>::infinity();
  std::optional<Operands> operands;
  for (int left = burst_length, step = 0; left > 0 && has_time() && !archive_.covers(goal); --left, ++step) {
    Test test = current;
    const bool is_guided =
        operands && random_.chance(0.5) && apply_operands(test, goal.operands, *operands, random_);
    if (step > 0 && !is_guided) variation_.mutate_values(test);
    Outcome outcome = evaluate(test, parent->cost);
    if (is_guided && outcome.run != nullptr && has_time() && std::isinf(distance_in(*outcome.run, goal)) &&
        mend_path(test, *outcome.run, goal)) {
      outcome = evaluate(test, parent->cost);
    }
    if (outcome.run == nullptr) continue;
    const float distance = distance_in(*outcome.run, goal);
    if (distance > nearest || (std::isinf(distance) && step > 0)) continue;
    if (distance < nearest && step < 20 * burst_length) left = burst_length;
    if (distance == nearest && weight_of(test) > weight_of(current) + 64) continue;
    nearest = distance;
    if (!std::isinf(distance) && techniques_.seeding) operands = runner_.operands(goal);
    current = std::move(test);
  }
  efforts_[id] += effort_ - before;
}

void Search::advance(std::uint64_t most, const std::function<bool()>& is_in_time) {
  is_in_time_ = is_in_time;
  deadline_ = evaluations_ + most;
  const OperationList& targets = builder_.catalog().targets();
  if (evaluations_ < 2 * targets.size() + population_size) {
    for (std::size_t i = 0; i < population_size && has_time(); ++i) {
      Test test = variation_.random_test(targets.empty() ? nullptr : targets[evaluations_ % targets.size()]);
      evaluate(test);
    }
    return refresh_goals();
  }
  for (std::size_t i = 0; i < population_size && has_time(); ++i) breed();
  std::ranges::reverse(population_);  // among equals, the young survive
  population_ =
      select_survivors(std::move(population_), population_size - std::min(active_.size(), population_size));
  is_fuzzing_ = true;
  for (int burst = 0; burst < 3 && techniques_.fuzzing; ++burst) {
    const int goal = random_.chance(0.15 + fuzzing_merit_) ? pick_goal() : -1;
    if (goal >= 0) fuzz(goal);
  }
  is_fuzzing_ = false;
  if (is_stale_ && evaluations_ - last_refresh_ > plan_.goals.size() / 32) refresh_goals();
}

int Search::recent_gains() const {
  return static_cast<int>(gains_.end() - std::ranges::upper_bound(gains_, evaluations_ / 2));
}

std::string_view Search::reason_to_stop() const {
  constexpr std::uint64_t polish = 400, per_goal = 25'000, per_boundary = 2'000, longest_wait = 3'000'000;
  const std::uint64_t patience =
      std::min(polish + per_goal * open_goals_ + per_boundary * open_boundaries_, longest_wait);
  const std::uint64_t waited = evaluations_ - last_progress_;
  if (open_goals_ == 0) return waited >= patience ? "every branch and line is covered" : "";
  return waited >= std::max(patience, 3 * last_progress_) ? "coverage had stopped growing" : "";
}

}  // namespace joulegate::generator

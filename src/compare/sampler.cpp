#include "compare/sampler.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <ranges>

#include "compare/stalls.hpp"

namespace joulegate::compare {
namespace {

// All in CPU-seconds.
constexpr double long_first_run = 6;  // such a run is mostly warm already, and dear to repeat
constexpr double turn_time = 0.05;    // RAPL cannot resolve much less
constexpr double all_turns_time = 1.5;

// Neighbours and code that is not compiled yet only ever add, so this is the mean of the cheapest third.
double undisturbed_cost(std::vector<double>& turns) {
  std::ranges::sort(turns);
  const auto count = std::max<std::ptrdiff_t>(std::ssize(turns) / 3, 1);
  return std::accumulate(turns.begin(), turns.begin() + count, 0.0) / static_cast<double>(count);
}

}  // namespace

bool Sampler::calibrate() {
  constexpr int most_tries = 8;
  if (trusts_tests_) return true;
  if (!calibrated_) context_.tell("comparing base and head: trial run");
  for (int tries = 0; !calibrated_ && fault_.empty(); ++tries) {
    if (tries < most_tries) {
      calibrated_ = try_workload();
    } else {
      fault_ = "the tests keep failing at random";
      jvm_failed_ = false;
    }
  }
  return calibrated_;
}

bool Sampler::try_workload() {
  has_turns_ = false;
  turns_ = 0;
  if (workload_.tests.empty()) return true;
  // Head comes first: that is where the base's tests may fail.
  for (const Subject* side : {&workload_.head, &workload_.base}) {
    std::deque<MeteredJvm> jvms;
    MeteredJvm& metered = jvms.emplace_back(context_, workload_, *side);
    const bool passes = metered.warm_up() && metered.first_run() && choose_turns(jvms);
    metered.jvm().finish();
    if (passes) continue;
    give_up(metered);
    if (side == &workload_.head && !metered.stalled_root().empty())
      workload_.stalls = confirm_stalls(context_, workload_, metered.stalled_root());
    if (!workload_.stalls.empty()) fault_ = stall_fault;
    return false;
  }
  return true;
}

// After their first runs. It finds the tests that pass only once in a JVM, and keeps the fewer of the turns
// that it chose before and chooses now.
bool Sampler::choose_turns(std::deque<MeteredJvm>& jvms) {
  constexpr double most_runs_per_turn = 4;
  constexpr double fewest_turns = 3;  // the cheapest third of them counts
  constexpr double most_turns = 8;
  // Only a second run is free of the start of a Spring context.
  const bool has_spring = std::ranges::any_of(
      workload_.tests, [&](const TestName& test) { return workload_.with_spring.contains(test.root); });
  for (MeteredJvm& metered : jvms) {
    is_dear_ |= metered.jvm().cpu_seconds() > long_first_run;
    const Clock::time_point start = Clock::now();
    const double before = metered.jvm().cpu_seconds_without_jit();
    while ((has_spring || !is_dear_) && !workload_.repeatable.empty() && !metered.repeat(1)) {
      if (!metered.jvm().fault().empty()) return false;
    }
    const double cpu_time = metered.jvm().cpu_seconds_without_jit() - before;
    const double wall_time = std::chrono::duration<double>(Clock::now() - start).count();
    const int runs =
        static_cast<int>(std::clamp(turn_time / std::max(cpu_time, 1e-6), 1.0, most_runs_per_turn));
    // A test that sleeps costs little, but takes everyone's time.
    const double turn = std::max(cpu_time, wall_time / 2) * runs;
    const int turns = static_cast<int>(std::clamp(all_turns_time / turn, fewest_turns, most_turns));
    runs_per_turn_ = has_turns_ ? std::min(runs_per_turn_, runs) : runs;
    turns_ = std::exchange(has_turns_, true) ? std::min(turns_, turns) : turns;
  }
  if ((is_dear_ && !has_spring) || workload_.repeatable.empty()) turns_ = 0;
  return true;
}

std::optional<std::vector<PartCost>> Sampler::take_pair(bool head_first) {
  if (workload_.tests.empty()) return std::vector<PartCost>{};
  const Subject* first = head_first ? &workload_.head : &workload_.base;
  const Subject* second = head_first ? &workload_.base : &workload_.head;
  std::optional<std::vector<Cost>> costs;
  // A shared machine changes its speed by the second, so the two JVMs take short turns.
  if (side_by_side_ && (turns_ > 0 || !has_turns_)) {
    const Workload before = workload_;
    costs = take_turns({first, second});
    // The idle JVM may have held a port or a lock, so this is no fault of the tests.
    if (!costs) {
      workload_ = before;
      side_by_side_ = std::exchange(trusts_tests_, false);
      if (!context_.is_out_of_time()) fault_.clear();
    }
  } else if (const auto one = take_turns({first})) {
    if (const auto other = take_turns({second})) costs = {one->front(), other->front()};
  }
  calibrated_ = costs.has_value();
  trusts_tests_ &= calibrated_;
  if (!costs) return std::nullopt;
  Cost& base = head_first ? costs->back() : costs->front();
  Cost& head = head_first ? costs->front() : costs->back();
  charge_leftover(base, head);
  return parts(base, head);
}

// A thread that never rests would hardly show in short tests. What both sides leave running is no change, and
// would only dilute one.
void Sampler::charge_leftover(Cost& base, Cost& head) {
  if (base.leftover.threads.size() == head.leftover.threads.size()) return;
  const bool is_heads = head.leftover.threads.size() > base.leftover.threads.size();
  Cost& side = is_heads ? head : base;
  const double extra = std::max(side.leftover.joules - (is_heads ? base : head).leftover.joules, 0.0);
  for (Joules* run : {&side.first_run, &side.warm_run}) {
    for (auto& [root, joules] : *run) joules += extra / static_cast<double>(run->size());
  }
  if (is_heads) workload_.busy_threads.insert(head.leftover.threads.begin(), head.leftover.threads.end());
}

std::vector<PartCost> Sampler::parts(const Cost& base, const Cost& head) const {
  std::vector<PartCost> found;
  for (const auto& [root, joules] : base.first_run) {
    PartCost part{
        .scope = workload_.scopes.at(root),
        .first_run = {joules, head.first_run.at(root)},
        .tests = static_cast<int>(std::ranges::count(workload_.tests, root, &TestName::root)),
        .warm_tests = static_cast<int>(std::ranges::count(workload_.repeatable, root, &TestName::root)),
        .is_beside_warm_runs = !base.warm_run.empty(),
        .shares_a_start = workload_.with_spring.contains(root)};
    if (base.warm_run.contains(root)) part.warm_run = {base.warm_run.at(root), head.warm_run.at(root)};
    // The start of a context would drown the tests, and the counts show that it is the same.
    if (part.warm_run && part.shares_a_start && workload_.starts_alike) part.first_run = *part.warm_run;
    found.push_back(std::move(part));
  }
  return found;
}

std::optional<std::vector<Sampler::Cost>> Sampler::take_turns(const std::vector<const Subject*>& sides) {
  std::deque<MeteredJvm> jvms;
  std::vector<Cost> costs;
  for (const Subject* side : sides) {
    MeteredJvm& metered = jvms.emplace_back(context_, workload_, *side);
    const auto joules = metered.warm_up() ? metered.first_run() : std::nullopt;
    if (!joules) return give_up(metered);
    costs.push_back({*joules});
  }
  if (!has_turns_ && !choose_turns(jvms)) return give_up(jvms.front());
  std::vector<std::map<std::string, std::vector<double>>> turns(sides.size());  // by side and root
  for (int turn = 0; turn < turns_; ++turn) {
    for (std::size_t index = 0; index < sides.size(); ++index) {
      const auto joules = jvms[index].repeat(runs_per_turn_);
      if (!joules) return give_up(jvms[index]);
      for (const auto& [root, amount] : *joules) turns[index][root].push_back(amount);
    }
  }
  for (std::size_t index = 0; index < sides.size(); ++index) {
    for (auto& [root, amounts] : turns[index]) costs[index].warm_run[root] = undisturbed_cost(amounts);
    costs[index].leftover = jvms[index].leftover_work();
  }
  if (sides.size() == 2) sample_if_costlier(jvms, costs, sides.front() == &workload_.head);
  for (MeteredJvm& metered : jvms) metered.jvm().finish();
  return costs;
}

// These JVMs are warm already, and the report will need a cause.
void Sampler::sample_if_costlier(std::deque<MeteredJvm>& jvms, const std::vector<Cost>& costs,
                                 bool head_first) {
  constexpr double clearly_more = 1.3;
  const std::size_t head = head_first ? 0 : 1;
  const auto sum_of = [&](std::size_t side) {
    const auto joules = costs[side].warm_run | std::views::values;
    return std::accumulate(joules.begin(), joules.end(), 0.0);
  };
  if (workload_.profiles || sum_of(head) <= clearly_more * sum_of(1 - head)) return;
  const std::set<TestName> repeatable = workload_.repeatable;
  workload_.profiles = {jvms[1 - head].sample_warm_runs(), jvms[head].sample_warm_runs()};
  workload_.repeatable = repeatable;  // the pairs must keep their tests
}

std::nullopt_t Sampler::give_up(const MeteredJvm& metered) {
  fault_ = metered.fault();
  jvm_failed_ = !fault_.empty();
  return std::nullopt;
}

}  // namespace joulegate::compare

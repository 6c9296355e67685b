#include "compare/sampler.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

#include "compare/stalls.hpp"

namespace joulegate::compare {
namespace {

// All in CPU-seconds.
constexpr double long_first_run = 6;  // such a run is mostly warm already, and dear to repeat
constexpr double turn_time = 0.05;    // RAPL cannot resolve much less
constexpr double all_turns_time = 2.5;

// Neighbours and code that is not compiled yet only ever add, so this is the mean of the cheapest third.
double undisturbed_cost(std::vector<double>& turns) {
  std::ranges::sort(turns);
  const auto count = std::max<std::ptrdiff_t>(std::ssize(turns) / 3, 1);
  return std::accumulate(turns.begin(), turns.begin() + count, 0.0) / static_cast<double>(count);
}

}  // namespace

bool Sampler::calibrate() {
  constexpr int most_tries = 8;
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
  turns_ = 0;
  if (workload_.tests.empty()) return true;
  constexpr int trial_runs = 2;
  bool repeats = !workload_.repeatable.empty();
  double run_time = 0;
  // Head comes first: that is where the base's tests may fail.
  for (const Subject* side : {&workload_.head, &workload_.base}) {
    MeteredJvm metered(context_, workload_, *side);
    bool passes = metered.warm_up() && metered.first_run();
    const double first_run_time = metered.jvm().cpu_seconds();
    // Only a second run is free of the start of a Spring context.
    repeats = repeats && (first_run_time < long_first_run || !workload_.with_spring.empty());
    passes = passes && (!repeats || metered.repeat(trial_runs));
    run_time = std::max(run_time, (metered.jvm().cpu_seconds() - first_run_time) / trial_runs);
    metered.jvm().finish();
    if (passes) continue;
    give_up(metered);
    const bool is_test_on_head = side == &workload_.head && side->call_classes.empty();
    if (is_test_on_head && !metered.stalled_root().empty())
      workload_.stalls = confirm_stalls(context_, workload_, metered.stalled_root());
    if (!workload_.stalls.empty()) fault_ = stall_fault;
    return false;
  }
  if (repeats) {
    constexpr double most_runs_per_turn = 4;
    constexpr double fewest_turns = 3;  // the cheapest third of them counts
    constexpr double most_turns = 8;
    runs_per_turn_ = static_cast<int>(std::clamp(turn_time / run_time, 1.0, most_runs_per_turn));
    turns_ =
        static_cast<int>(std::clamp(all_turns_time / (run_time * runs_per_turn_), fewest_turns, most_turns));
  }
  return true;
}

std::optional<std::vector<PartCost>> Sampler::take_pair(bool head_first) {
  if (workload_.tests.empty()) return std::vector<PartCost>{};
  const Subject* first = head_first ? &workload_.head : &workload_.base;
  const Subject* second = head_first ? &workload_.base : &workload_.head;
  std::optional<std::vector<Cost>> costs;
  // A shared machine changes its speed by the second, so the two JVMs take short turns.
  if (side_by_side_ && turns_ > 0) {
    const Workload before = workload_;
    costs = take_turns({first, second});
    // The idle JVM may have held a port or a lock, so this is no fault of the tests.
    if (!costs) {
      workload_ = before;
      side_by_side_ = false;
      if (!context_.is_out_of_time()) fault_.clear();
    }
  } else if (const auto one = take_turns({first})) {
    if (const auto other = take_turns({second})) costs = {one->front(), other->front()};
  }
  calibrated_ = costs.has_value();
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
  for (MeteredJvm& metered : jvms) metered.jvm().finish();
  return costs;
}

std::nullopt_t Sampler::give_up(const MeteredJvm& metered) {
  fault_ = metered.fault();
  jvm_failed_ = !fault_.empty();
  return std::nullopt;
}

}  // namespace joulegate::compare

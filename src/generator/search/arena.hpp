// What every algorithm works in: it runs tests, archives the best, and knows which goals are open.
#pragma once

#include <functional>
#include <utility>

#include "generator/goals/scope.hpp"
#include "generator/search/archive.hpp"
#include "generator/search/variation.hpp"

namespace joulegate::generator {

// Lower is better. A test that ends normally can assert more.
inline int weight_for(const Test& test, const Run& run) {
  return burden_of(test, run.cost) + (run.ending == Ending::Threw ? 1000 : 0) + (run.is_mishap ? 1000 : 0);
}

class Arena {
 public:
  struct Outcome {
    const Run* run;      // null if the test is unusable
    EntryPointer entry;  // null unless the archive took it
    int weight = 0;
  };

  Arena(const Plan& goals, const Scope& wanted, Runner& executor, Builder& calls, Values& literals,
        Random& source, Techniques chosen);

  const Plan& plan;
  const Scope& scope;
  Runner& runner;
  Builder& builder;
  Values& values;
  Random& random;
  const Techniques techniques;
  Variation variation;
  Archive archive;

  // For at most so many evaluations, and while `is_in_time`, which may be empty.
  void allow(std::uint64_t evaluations, std::function<bool()> is_in_time);
  bool has_time() const { return evaluations_ < deadline_ && (!is_in_time_ || is_in_time_()); }
  // Runs the test, cuts it to what ran, and offers it to the archive. It may then add what the run lacked,
  // and do so again.
  Outcome evaluate(Test& test, int parent_cost = 0);
  // Evaluates a test from an earlier search, which may be heavy.
  void adopt(Test test);
  std::uint64_t evaluations() const { return evaluations_; }
  // The tests that covered something new since the last call.
  std::vector<EntryPointer> take_discoveries() { return std::exchange(discoveries_, {}); }

  // The next five are as of the last call.
  void refresh_goals();
  const std::vector<int>& active_goals() const { return active_; }
  int changes_of_active_goals() const { return changes_; }
  const std::vector<EntryPointer>& corpus() const { return corpus_; }
  int open_goals() const { return open_goals_; }  // branches and lines
  int open_boundaries() const { return open_boundaries_; }
  // Whether refresh_goals() would change anything, and is worth its cost by now.
  bool is_stale() const { return is_stale_ && evaluations_ - last_refresh_ > plan.goals.size() / 32; }

  const std::vector<int>& goals_of(int slot) const { return goals_of_[slot]; }
  const OperationList& callers_of(const Goal& goal) const { return callers_[goal.method]; }
  // The evaluations at which a branch that needs a test was first covered.
  const std::vector<std::uint64_t>& gains() const { return gains_; }
  // The effort up to the last new goal of any kind, and up to the last one that needs a test.
  double last_progress() const { return last_progress_; }
  double last_wanted_progress() const { return last_wanted_progress_; }

  // For work on one goal at a time. -1 if there is none.
  int pick_goal();
  EntryPointer parent_for(int goal);
  double effort() const { return effort_; }  // in units of a light test
  void charge(int goal, double effort) { efforts_[goal] += effort; }
  void set_fuzzing(bool is_fuzzing) { is_fuzzing_ = is_fuzzing; }
  double fuzzing_merit() const { return fuzzing_merit_; }  // the share of recent gains that it made

 private:
  Outcome evaluate_as_it_is(Test& test, int parent_cost);
  const Run* execute(const Test& test, int parent_cost);
  void note_improvements(const std::vector<int>& cells);

  std::vector<std::vector<int>> goals_of_;  // by slot
  std::vector<OperationList> callers_;      // by method
  std::vector<double> efforts_;             // by goal, since it last got nearer
  std::vector<int> active_;
  std::vector<int> active_guidance_;
  std::vector<EntryPointer> corpus_;
  std::vector<EntryPointer> discoveries_;
  std::vector<std::uint64_t> gains_;
  std::function<bool()> is_in_time_;
  bool is_stale_ = true;
  int changes_ = 0;
  int open_goals_ = 0;
  int open_boundaries_ = 0;
  std::uint64_t evaluations_ = 0;
  std::uint64_t deadline_ = 0;
  double last_progress_ = 0;
  double last_wanted_progress_ = 0;
  std::uint64_t last_refresh_ = 0;
  double fuzzing_merit_ = 0.5;
  bool is_fuzzing_ = false;
  double effort_ = 0;
  double heavy_effort_ = 0;  // the part that went into second tries with more fuel
};

// An algorithm. It may be stopped after any evaluation, and go on later.
class Explorer {
 public:
  virtual ~Explorer() = default;

  // Runs about a population's worth of tests, while the arena has time.
  virtual void advance() = 0;
  // Whether the next advance() only makes the first tests, which fuzzing waits for.
  virtual bool is_starting() const { return false; }
};

inline constexpr std::size_t population_size = 50;

}  // namespace joulegate::generator

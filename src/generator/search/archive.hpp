// The best test so far for every slot: the nearest one, and among equally near ones the shortest.
#pragma once

#include <map>

#include "generator/executor/run.hpp"

namespace joulegate::generator {

struct Entry {
  Test test;
  int weight = 0;     // lower is better
  int cost = 0;       // fuel
  double effort = 0;  // what the search has spent on its offspring
};

// Lower is better: a short test is easier to read, and a quick one costs less in every later build.
inline int burden_of(const Test& test, int cost) { return weight_of(test) + cost / 64; }

using EntryPointer = std::shared_ptr<Entry>;

// Numbers the things that a run can cover. The slots come first; then each slot again, as reached by a direct
// call; then, as they turn up, each kind of result or exception of each method.
class Cells {
 public:
  explicit Cells(const Plan& plan);

  int count() const { return count_; }
  // Calls visit(cell, distance).
  template <typename Visit>
  void each(const Test& test, const Run& run, const Visit& visit) {
    for (const Touch& touch : run.touches) {
      visit(touch.slot, touch.distance);
      if (touch.distance != 0 || direct_[touch.slot] == nullptr || touch.statement >= run.executed) continue;
      const Operation* operation = test[touch.statement].operation;
      if (operation != nullptr && operation->member == direct_[touch.slot]) visit(slots_ + touch.slot, 0.0F);
    }
    for (int i = 0; i < run.executed; ++i) {
      if (!test[i].is_call()) continue;
      const bool threw = run.ending == Ending::Threw && i + 1 == run.executed;
      const int cell = outcome_cell(*test[i].operation, threw ? 2 + run.exception : run.outputs[i]);
      if (cell >= 0) visit(cell, 0.0F);
    }
  }
  int of(const Goal& goal, int slot) const { return goal.kind == Goal::Kind::Direct ? slots_ + slot : slot; }
  bool is_outcome(int cell) const { return cell >= 2 * slots_; }
  bool is_exception(int outcome) const;
  int method_of(int outcome) const { return owners_[outcome - 2 * slots_]; }

 private:
  int outcome_cell(const Operation& operation, int outcome);

  const Plan& plan_;
  int slots_;
  int count_;
  std::vector<const bytecode::Member*> direct_;  // by slot
  std::vector<int> method_of_;                   // by operation; -1 outside the class, -2 if not yet known
  std::vector<std::vector<int>> outcomes_;       // by method and outcome
  std::vector<int> owners_;                      // the method of each outcome cell
};

class Archive {
 public:
  explicit Archive(const Plan& plan);

  enum class News { None, Nearer, Shorter, Covers };

  // What adding the test would change.
  News assess(const Test& test, const Run& run, int weight);
  // Returns the cells that got nearer or were newly covered.
  const std::vector<int>& add(const EntryPointer& entry, const Run& run);
  // An equally near test takes the place of the best one, so that the search drifts across a plateau.
  void drift(const Goal& goal, const EntryPointer& entry, const Run& run);

  float distance(const Goal& goal) const { return distances_[nearest_cell(goal)]; }
  bool covers(const Goal& goal) const { return distance(goal) == 0; }
  // Also on the way to a mishap.
  bool reaches(const Goal& goal) const { return distance(goal) <= reached_by_mishap; }
  // Null if no test has reached the goal's site.
  const EntryPointer& best(const Goal& goal) const { return entries_[nearest_cell(goal)]; }
  // Every test that reaches something, once.
  std::vector<EntryPointer> covering() const;
  // Those that cover a goal that needs a test, or an outcome.
  std::vector<EntryPointer> suite() const;

 private:
  int nearest_cell(const Goal& goal) const;
  void grow(int cell);

  const Plan& plan_;
  Cells cells_;
  std::vector<float> distances_;
  std::vector<int> weights_;
  std::vector<EntryPointer> entries_;
  std::vector<int> improved_;
};

// The least distance of the goal's slots in one run; infinite if it was not reached.
float distance_in(const Run& run, const Goal& goal);

}  // namespace joulegate::generator

#include "generator/search/archive.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>

namespace joulegate::generator {
namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();
constexpr int most_outcomes = 40;

class Distinct {
 public:
  void add(const EntryPointer& entry) {
    if (seen_.insert(entry.get()).second) entries_.push_back(entry);
  }
  std::vector<EntryPointer> take() { return std::move(entries_); }

 private:
  std::unordered_set<const Entry*> seen_;
  std::vector<EntryPointer> entries_;
};

}  // namespace

Cells::Cells(const Plan& plan)
    : plan_(plan),
      slots_(plan.slot_count),
      count_(2 * slots_),
      direct_(slots_),
      outcomes_(plan.methods.size()) {
  for (const Goal& goal : plan.goals) {
    if (goal.kind != Goal::Kind::Direct) continue;
    for (const int slot : goal.slots) direct_[slot] = plan.methods[goal.method].member;
  }
}

int Cells::outcome_cell(const Operation& operation, int outcome) {
  if (static_cast<std::size_t>(operation.id) >= method_of_.size()) method_of_.resize(operation.id + 1, -2);
  int& method = method_of_[operation.id];
  if (method == -2) {
    const auto found = plan_.method_of.find(operation.member);
    const bool is_own = found != plan_.method_of.end() && plan_.methods[found->second].is_target;
    method = is_own && operation.kind != Operation::Kind::StandIn ? found->second : -1;
  }
  if (method < 0 || outcome >= most_outcomes) return -1;
  std::vector<int>& cells = outcomes_[method];
  if (static_cast<std::size_t>(outcome) >= cells.size()) cells.resize(outcome + 1, -1);
  if (cells[outcome] < 0) {
    cells[outcome] = count_++;
    owners_.push_back(method);
  }
  return cells[outcome];
}

bool Cells::is_exception(int outcome) const {
  const std::vector<int>& cells = outcomes_[method_of(outcome)];
  return std::ranges::find(cells, outcome) - cells.begin() > 2;
}

Archive::Archive(const Plan& plan) : plan_(plan), cells_(plan) { grow(cells_.count()); }

void Archive::grow(int cell) {
  if (static_cast<std::size_t>(cell) < distances_.size()) return;
  distances_.resize(cell + 64, unreached);
  weights_.resize(distances_.size());
  entries_.resize(distances_.size());
}

Archive::News Archive::assess(const Test& test, const Run& run, int weight) {
  News news = News::None;
  cells_.each(test, run, [&](int cell, float distance) {
    if (cells_.is_outcome(cell)) grow(cell);
    if (distance > distances_[cell] || (distance == distances_[cell] && weight >= weights_[cell])) return;
    news = std::max(news, distance > 0 ? News::Nearer : distances_[cell] > 0 ? News::Covers : News::Shorter);
  });
  return news;
}

const std::vector<int>& Archive::add(const EntryPointer& entry, const Run& run) {
  improved_.clear();
  cells_.each(entry->test, run, [&](int cell, float distance) {
    grow(cell);
    if (distance > distances_[cell] || (distance == distances_[cell] && entry->weight >= weights_[cell]))
      return;
    if (distance < distances_[cell]) improved_.push_back(cell);
    distances_[cell] = distance;
    weights_[cell] = entry->weight;
    entries_[cell] = entry;
  });
  return improved_;
}

void Archive::drift(const Goal& goal, const EntryPointer& entry, const Run& run) {
  const int cell = nearest_cell(goal);
  if (distances_[cell] == 0 || distances_[cell] == unreached || distance_in(run, goal) != distances_[cell])
    return;
  // Weight 0 keeps the next short test from undoing the walk.
  weights_[cell] = 0;
  entries_[cell] = entry;
}

int Archive::nearest_cell(const Goal& goal) const {
  int nearest = cells_.of(goal, goal.slots[0]);
  for (const int slot : goal.slots) {
    const int cell = cells_.of(goal, slot);
    if (std::pair(distances_[cell], weights_[cell]) < std::pair(distances_[nearest], weights_[nearest]))
      nearest = cell;
  }
  return nearest;
}

std::vector<EntryPointer> Archive::covering() const {
  Distinct found;
  for (std::size_t cell = 0; cell < entries_.size(); ++cell) {
    if (distances_[cell] <= reached_by_mishap) found.add(entries_[cell]);
  }
  return found.take();
}

std::vector<EntryPointer> Archive::suite() const {
  Distinct found;
  for (const Goal& goal : plan_.goals) {
    if (goal.kind != Goal::Kind::Guidance && covers(goal)) found.add(best(goal));
  }
  for (std::size_t cell = 0; cell < entries_.size(); ++cell) {
    if (distances_[cell] == 0 && cells_.is_outcome(static_cast<int>(cell))) found.add(entries_[cell]);
  }
  return found.take();
}

float distance_in(const Run& run, const Goal& goal) {
  float distance = unreached;
  const int first = goal.slots.front();
  const int last = goal.slots.back();
  for (const Touch& touch : run.touches) {
    if (touch.slot < first || touch.slot > last || touch.distance >= distance) continue;
    if (std::ranges::find(goal.slots, touch.slot) != goal.slots.end()) distance = touch.distance;
  }
  return distance;
}

}  // namespace joulegate::generator

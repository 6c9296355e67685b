#include "generator/suite/selection.hpp"

#include <algorithm>

#include "generator/suite/minimiser.hpp"

namespace joulegate::generator {
namespace {

// For when the time is up.
constexpr std::size_t longest_late_test = 6;
constexpr int most_late_runs = 1500;

// Goals by their index, then outcomes by their cell.
using Covered = std::vector<int>;

class Coverage {
 public:
  Coverage(const Plan& plan, const Scope& scope, Runner& runner)
      : plan_(plan), scope_(scope), runner_(runner), cells_(plan), goals_of_(cells_.count()) {
    for (int id = 0; id < static_cast<int>(plan.goals.size()); ++id) {
      const Goal& goal = plan.goals[id];
      if (goal.kind == Goal::Kind::Guidance || scope.settled[id]) continue;
      for (const int slot : goal.slots) goals_of_[cells_.of(goal, slot)].push_back(id);
    }
  }

  // Cuts the test to what ran. Sorted; empty if the test is unusable.
  Covered of(Test& test, int cost) {
    const Run& run = runner_.audit(test, fuel_for(cost));
    Covered covered;
    if (!run.is_usable()) return covered;
    test.resize(run.executed - (run.is_mishap ? 1 : 0));
    if (run.is_mishap) {
      drop_unused_values(test);
      return test.empty() ? covered : of(test, cost);
    }
    threw_ = run.ending == Ending::Threw;
    // An exception is worth a test, unless an accident or an absurd value brings it about, or it only passes
    // through a component. So is each answer of a predicate. Other outcomes get one if that kills a mutant.
    const bool has_telling_end =
        threw_ && !run.is_accident && !uses_fixture(test) && std::ranges::none_of(test, is_extreme);
    const auto is_worth_a_test = [&](int outcome) {
      const int method = cells_.method_of(outcome);
      return scope_.thorough[method] &&
             (cells_.is_exception(outcome) ? has_telling_end : plan_.methods[method].is_predicate());
    };
    cells_.each(test, run, [&](int cell, float distance) {
      if (cells_.is_outcome(cell)) {
        if (is_worth_a_test(cell)) covered.push_back(static_cast<int>(plan_.goals.size()) + cell);
      } else if (distance == 0) {
        covered.insert(covered.end(), goals_of_[cell].begin(), goals_of_[cell].end());
      }
    });
    std::ranges::sort(covered);
    covered.erase(std::unique(covered.begin(), covered.end()), covered.end());
    return covered;
  }
  bool threw() const { return threw_; }

 private:
  const Plan& plan_;
  const Scope& scope_;
  Runner& runner_;
  Cells cells_;
  std::vector<std::vector<int>> goals_of_;  // by cell
  bool threw_ = false;
};

Covered united(const Covered& a, const Covered& b) {
  Covered all;
  std::ranges::set_union(a, b, std::back_inserter(all));
  return all;
}

struct Candidate {
  Entry entry;
  Covered covered;
  bool threw = false;
};

void drop_redundant(std::vector<Candidate>& kept) {
  std::map<int, int> owners;
  for (const Candidate& candidate : kept) {
    for (const int item : candidate.covered) ++owners[item];
  }
  std::ranges::stable_sort(kept, std::greater{}, [](const Candidate& c) {
    return std::pair(c.threw, burden_of(c.entry.test, c.entry.cost));
  });
  std::erase_if(kept, [&](const Candidate& candidate) {
    if (std::ranges::any_of(candidate.covered, [&](int item) { return owners[item] == 1; })) return false;
    for (const int item : candidate.covered) --owners[item];
    return true;
  });
}

}  // namespace

std::vector<Entry> select_tests(const Plan& plan, const Scope& scope, const std::vector<Entry>& stored,
                                const std::vector<EntryPointer>& archived, Runner& runner,
                                const HasTime& has_time) {
  std::vector<EntryPointer> order = archived;
  std::ranges::stable_sort(order, {}, &Entry::weight);
  Coverage coverage(plan, scope, runner);
  std::vector<Candidate> kept;
  Covered known;
  for (Entry entry : stored) known = united(known, coverage.of(entry.test, entry.cost));
  Covered so_far = known;
  int late_runs = most_late_runs;
  // Empties a test that covers nothing new.
  const auto shorten = [&](Entry& entry) {
    Covered news;
    std::ranges::set_difference(coverage.of(entry.test, entry.cost), so_far, std::back_inserter(news));
    if (news.empty()) return entry.test.clear();
    const bool threw = coverage.threw();
    std::size_t size = entry.test.size();
    entry.test = minimise(std::move(entry.test), [&](Test& shorter) {
      // A long test costs more to compile than to shorten.
      const bool is_worth_it =
          has_time() || (shorter.size() < size && size > longest_late_test && --late_runs >= 0);
      const bool works = is_worth_it && std::ranges::includes(coverage.of(shorter, entry.cost), news) &&
                         (threw || !coverage.threw());
      if (works) size = shorter.size();
      return works;
    });
  };
  const auto keep = [&](Entry entry) {
    if (entry.test.empty()) return;
    Candidate candidate{std::move(entry)};
    std::ranges::set_difference(coverage.of(candidate.entry.test, candidate.entry.cost), known,
                                std::back_inserter(candidate.covered));
    candidate.threw = coverage.threw();
    so_far = united(so_far, candidate.covered);
    kept.push_back(std::move(candidate));
  };
  for (const EntryPointer& original : order) {
    Entry entry = *original;
    shorten(entry);
    // One behaviour a test: an earlier call that is there for its own sake gets a test of its own.
    const std::size_t before = kept.size();
    for (int i = 0; i + 1 < length(entry.test) && has_time(); ++i) {
      if (!entry.test[i].is_call() || entry.test[i].is(Operation::Kind::Constructor) ||
          !entry.test[i].operation->uses_member())
        continue;
      Entry part{{entry.test.begin(), entry.test.begin() + i + 1}, 0, entry.cost};
      shorten(part);
      keep(std::move(part));
    }
    if (kept.size() > before) shorten(entry);
    keep(std::move(entry));
  }
  drop_redundant(kept);
  std::vector<Entry> tests;
  for (auto candidate = kept.rbegin(); candidate != kept.rend(); ++candidate)
    tests.push_back(std::move(candidate->entry));
  return tests;
}

}  // namespace joulegate::generator

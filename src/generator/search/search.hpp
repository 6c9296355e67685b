// DynaMOSA with bursts of value fuzzing. It works one generation at a time, so a caller can pause it
// anywhere.
#pragma once

#include <functional>
#include <utility>

#include "generator/goals/scope.hpp"
#include "generator/search/population.hpp"
#include "generator/search/variation.hpp"

namespace joulegate::generator {

class Search {
 public:
  Search(const Plan& plan, const Scope& scope, Runner& runner, Builder& builder, Values& values,
         Random& random, Techniques techniques);

  // Runs about a population's worth of tests, while there is time, and never more than `most`.
  void advance(std::uint64_t most, const std::function<bool()>& is_in_time);
  // A test from an earlier search.
  void adopt(Test test);

  const Archive& archive() const { return archive_; }
  Variation& variation() { return variation_; }
  std::uint64_t evaluations() const { return evaluations_; }
  std::size_t corpus_size() const { return corpus_.size(); }
  // The branches and lines that still need a test.
  int open_goals() const { return open_goals_; }
  // The branches that the later half of the search covered.
  int recent_gains() const;
  std::uint64_t last_gain() const { return gains_.empty() ? 0 : gains_.back(); }
  // The tests that covered something new since the last call.
  std::vector<EntryPointer> take_discoveries() { return std::exchange(discoveries_, {}); }
  // Why going on is pointless; empty while it is not.
  std::string_view reason_to_stop() const;

 private:
  struct Outcome {
    const Run* run;      // null if the test is unusable
    EntryPointer entry;  // null unless the archive took it
  };

  Outcome evaluate(Test& test, int parent_cost = 0);
  const Run* execute(const Test& test, int parent_cost);
  void note_improvements(const std::vector<int>& cells);
  void refresh_goals();
  EntryPointer parent_for(int goal);
  int pick_goal();
  EntryPointer pick_from_corpus();
  void breed();
  void fuzz(int goal);
  bool mend_path(Test& test, const Run& run, const Goal& goal);
  void offer_to_population(Test& test, const Outcome& outcome);
  bool has_time() const { return evaluations_ < deadline_ && (!is_in_time_ || is_in_time_()); }

  const Plan& plan_;
  const Scope& scope_;
  Runner& runner_;
  Builder& builder_;
  Values& values_;
  Random& random_;
  Techniques techniques_;
  Variation variation_;
  Archive archive_;
  std::vector<std::vector<int>> goals_of_;  // by slot
  std::vector<OperationList> callers_;      // by method
  std::vector<double> efforts_;             // by goal, since it last got nearer
  std::vector<int> active_;
  std::vector<int> active_guidance_;
  std::vector<EntryPointer> corpus_;
  std::vector<Individual> population_;
  std::vector<EntryPointer> discoveries_;
  std::vector<std::uint64_t> gains_;  // the evaluations at which a branch was first covered
  std::function<bool()> is_in_time_;
  bool is_stale_ = true;
  int open_goals_ = 0;
  int open_boundaries_ = 0;
  std::uint64_t evaluations_ = 0;
  std::uint64_t deadline_ = 0;
  std::uint64_t last_progress_ = 0;
  std::uint64_t last_refresh_ = 0;
  double fuzzing_merit_ = 0.5;  // the share of recent gains that value fuzzing made
  bool is_fuzzing_ = false;
  double effort_ = 0;        // in units of a light test
  double heavy_effort_ = 0;  // the part that went into second tries with more fuel
};

}  // namespace joulegate::generator

// Searches for patterns on which head does the same as the base with more work. As in PerfFuzz, a pattern is
// also kept if it runs any one location of the changed code more often than all before it.
#pragma once

#include "generator/costs/leads.hpp"
#include "generator/costs/pattern_variation.hpp"
#include "generator/costs/round_trips.hpp"
#include "generator/suite/selection.hpp"

namespace joulegate::generator {

class CostSearch {
 public:
  struct Parts {
    BothSides& sides;
    Executor& head;
    const Locations& locations;
    Builder& builder;
    Variation& variation;
    PatternVariation& patterns;
    RoundTripFinder* round_trips;  // null without a base
    Random& random;
  };

  CostSearch(const Parts& parts, HasTime has_time) : parts_(parts), has_time_(std::move(has_time)) {}

  // Until it has found nothing new for long, or its time is up.
  Leads run(const std::vector<Test>& seeds);
  // The method_name() of each changed method that a call has reached.
  std::set<std::string> reached() const;

 private:
  enum class Origin : bool { Searched, Ordinary };

  std::vector<const Operation*> promising_targets() const;
  bool make_usable(Test& test);
  void note_refusal(const Test& test);
  void try_plain(Test test);
  void queue_if_new(const Pattern& pattern, const Contrast& contrast, bool reaches_new_code);
  void try_unproved(const Pattern& pattern);
  void expand(const Test& test);
  bool ends_on_one_side(const Pattern& pattern, const Contrast& contrast);
  bool is_fair(Pattern& pattern) const;
  void consider(Pattern pattern, Origin origin, int size);
  void note_hang(const Pattern& pattern, const Contrast& contrast);
  bool raises_a_location(const Contrast& contrast) const;
  bool keep_for_locations(const Pattern& pattern, const Contrast& contrast);
  std::vector<std::pair<Aim, Lead>> better_leads(Pattern& pattern, const Contrast& contrast);
  double steepness_of(Pattern& pattern, const Contrast& contrast, const StepContrast& call);
  void add_growth_leads(Pattern& pattern, const Contrast& contrast, std::vector<std::pair<Aim, Lead>>& found);
  bool is_better(Aim aim, const Statement& call, double merit) const;
  void keep(Aim aim, Lead lead);
  void note_ordinary(const Pattern& pattern, const Contrast& contrast);
  void try_large_sizes();
  const Pattern* pick_parent();
  void breed();
  bool has_clear_lead() const;
  bool is_worth_going_on() const;

  Parts parts_;
  HasTime has_time_;
  Leads leads_;
  std::vector<int> most_visits_;                      // by location
  std::vector<std::shared_ptr<const Pattern>> kept_;  // by location
  std::vector<std::size_t> changed_locations_;        // that have run
  std::deque<Test> unexpanded_;
  std::set<const Operation*> used_to_reach_;
  std::map<const Operation*, int> expansions_;
  std::vector<const Operation*> targets_;
  int tries_ = 0;
  int last_gain_ = 0;
};

}  // namespace joulegate::generator

// Decides for each class whether it is searched tonight.
#pragma once

#include "budget/survey.hpp"
#include "nightly/baseline.hpp"
#include "nightly/journal.hpp"

namespace joulegate::nightly {

struct Item {
  enum class Step {
    Done,     // its result stands
    Reoffer,  // an earlier search's suite is still to be taken
    Search,
  };

  ModuleClass key;
  TargetClass target;
  Step step = Step::Done;
  Record record;  // what the journal is to keep
  double weight = 1;
  double least_seconds = 0;  // at a pace of 1
};

struct Agenda {
  std::vector<Item> items;  // the worthiest first
  std::uint64_t plan = 0;   // the same for the same work
};

// `baselines` has one for each group.
Agenda make_agenda(const GenerationRequest& request, const std::vector<const Baseline*>& baselines,
                   const Journal& journal, bool forgets_deletions);

}  // namespace joulegate::nightly

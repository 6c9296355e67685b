// Gives tests the assertions that kill mutants, and looks for tests that kill the survivors.
#pragma once

#include "generator/executor/executor.hpp"
#include "generator/junit/writer.hpp"
#include "generator/search/variation.hpp"
#include "generator/suite/checks.hpp"
#include "generator/suite/review.hpp"
#include "generator/suite/selection.hpp"

namespace joulegate::generator {

// The executor must have all mutants loaded.
class Recorder {
 public:
  Recorder(const Plan& plan, const Scope& scope, Executor& executor, Catalog& catalog, HasTime has_time);

  std::size_t size() const { return kept_.size(); }
  // Keeps the test, with inputs that a person would choose, unless it has nothing to say.
  void add(const Entry& entry) { add(entry, -1); }
  // Notes what a stored test kills, or records it again if it no longer holds.
  // Returns the mutants that a test which holds is the first to kill.
  std::vector<int> add_stored(const StoredTest& stored);
  // Tries the corpus, then at most `tries` variants of the tests that reach a survivor.
  void hunt_survivors(const std::vector<EntryPointer>& corpus, Variation& variation, Values& values,
                      Random& random, std::uint64_t tries);
  // Runs every test twice more for the values to assert, and drops what differs. Mutants may have spoiled
  // static state, so restart the executor first.
  std::vector<RecordedTest> record();

 private:
  struct Kill {
    int check = -1;  // -1: the test fails without an assertion
    bool by_hash = false;
  };
  struct Kept {
    Entry entry;
    std::vector<Assertion> assertions;
    std::string replaces;
    std::vector<int> kills;
    std::vector<std::pair<int, Assertion>>
        offers;                // further assertions, each with a mutant that it would kill
    std::vector<Check> order;  // all its checks
    std::set<int> goals;       // slots
    bool is_needed = true;     // even if others reach the same goals
  };
  struct Quarry {
    bool is_killed = false;
    int tries = 0;
    std::vector<EntryPointer> leads;  // tests that reach it
  };

  // `victim` is a mutant that the test must go on killing, or -1. Returns whether it was kept.
  bool add(Entry entry, int victim);
  void take_offers();
  void drop_redundant();
  std::set<int> goals_of(const Observation& seen) const;
  std::set<int> goals_with_direct_ones(const Test& test, const Survey& survey) const;
  Test made_realistic(const Entry& entry, int victim);
  std::vector<Value> values_before_last_call(const Entry& entry, const std::vector<Check>& checks);
  // With Unknown for the values that are not repeatable.
  std::optional<Survey> baseline(const Entry& entry, bool is_confirmed);
  std::optional<Kill> run_mutant(const Entry& entry, const Survey& original, const std::vector<Check>& checks,
                                 int mutant, const std::vector<Assertion>& chosen);
  std::optional<Kill> try_mutant(const Entry& entry, const Survey& original, int mutant,
                                 const std::vector<Assertion>& chosen);
  std::vector<int> infected_survivors(const std::vector<Touch>& touches, int executed) const;
  void note_leads(const Entry& entry, const std::vector<Touch>& touches, Random& random);
  bool attack(Entry entry, int mutant, Random& random);

  const Plan& plan_;
  const Scope& scope_;
  Executor& executor_;
  Catalog& catalog_;
  HasTime has_time_;
  std::vector<std::vector<int>> mutants_of_;  // by infection slot
  std::vector<Quarry> quarries_;              // by mutant
  std::vector<Kept> kept_;
  std::set<std::uint64_t> standing_;  // the hashes of the stored tests that still hold
  std::vector<bool> is_goal_;         // by slot
};

}  // namespace joulegate::generator

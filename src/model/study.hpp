// What `compare` finds.
#pragma once

#include "model/counts.hpp"
#include "model/generation.hpp"

namespace joulegate {

// A class is complex from this mean cyclomatic complexity of its methods on.
inline constexpr double high_complexity = 5;
inline constexpr double false_discovery_rate = 0.05;

// One algorithm on one class with one seed.
struct Trial {
  std::string class_name;
  double complexity = 0;
  Algorithm algorithm = Algorithm::Auto;
  std::uint64_t seed = 0;
  bool failed = false;  // then it has covered nothing
  double joules = 0;
  double cpu_seconds = 0;
  std::uint64_t evaluations = 0;
  CoverageCount branch;  // by the search's own probes
  bool is_full = false;  // every branch and line is covered
  int tests = 0;
  double run_joules = 0;  // of one run of those tests

  // Without branches, all runs that do not fail tie.
  double coverage() const { return failed ? 0 : branch.ratio().value_or(1); }
};

struct Effect {
  double p_value = 1;  // adjusted by Benjamini-Hochberg
  double a12 = 0.5;    // the chance that the first has the greater value

  bool is_significant() const { return p_value <= false_discovery_rate; }
};

// Two algorithms on one class.
struct Duel {
  std::string class_name;
  Algorithm first = Algorithm::Auto;
  Algorithm second = Algorithm::Auto;
  Effect coverage;
  Effect energy;

  Duel reversed() const {
    return {
        class_name, second, first, {coverage.p_value, 1 - coverage.a12}, {energy.p_value, 1 - energy.a12}};
  }
  bool first_covers_more() const { return coverage.is_significant() && coverage.a12 > 0.5; }
  bool first_spends_less() const { return energy.is_significant() && energy.a12 < 0.5; }
  bool first_dominates_totally() const { return first_spends_less() && first_covers_more(); }
  bool first_dominates_in_energy() const { return first_spends_less() && !coverage.is_significant(); }
};

struct Study {
  std::vector<Algorithm> algorithms;
  std::vector<Trial> trials;
  std::vector<Duel> duels;  // each pair once
};

// One test class.
struct TestCost {
  std::string name;
  bool is_generated = false;
  int tests = 0;
  double joules = 0;
  double complexity = 0;  // the mean of its methods
  int lines_alone = 0;    // that no other test class of its module covers
  int branches_alone = 0;
};

struct CoverageByAuthor {
  std::string name;
  double complexity = 0;
  Counts hand_written;
  Counts generated;
  Counts together;
};

// A project's hand-written tests against generated ones.
struct TestCosts {
  std::vector<TestCost> tests;  // the most joules for what it alone covers first
  std::vector<CoverageByAuthor> classes;
};

}  // namespace joulegate

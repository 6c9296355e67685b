// One class's search, by any algorithm. It works in short steps, so a caller can pause it anywhere.
#pragma once

#include "generator/search/arena.hpp"

namespace joulegate::generator {

inline constexpr std::string_view all_is_covered = "every branch and line is covered";
// The same, if not all of its tests were written.
inline constexpr std::string_view all_is_reached = "the search reached all of its code";

class Search {
 public:
  Search(Arena& arena, Algorithm algorithm);

  // Runs about a population's worth of tests, while there is time, and never more than `most`.
  void advance(std::uint64_t most, const std::function<bool()>& is_in_time);

  // The CPU time of the search so far. With it, tests that are slow inside the JDK use up its patience too,
  // but its end no longer follows from its seed.
  void note_seconds(double seconds);

  // The branches that the later half of the search covered.
  int recent_gains() const;
  // The branches that needed a test, and those of them that have one now.
  std::pair<int, int> wanted_and_covered() const;
  // 1 if no branch needed a test.
  double covered_share() const;
  std::uint64_t last_gain() const { return arena_.gains().empty() ? 0 : arena_.gains().back(); }
  // Why going on is pointless; empty while it is not.
  std::string_view reason_to_stop() const;

 private:
  Arena& arena_;
  std::unique_ptr<Explorer> explorer_;
  double seconds_ = 0;
  double seconds_to_progress_ = 0;
  double seconds_to_wanted_progress_ = 0;
  double effort_when_noted_ = 0;
};

}  // namespace joulegate::generator

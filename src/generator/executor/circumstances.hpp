// A time and a run of luck under which a test can be run, to see what depends on them.
#pragma once

#include <chrono>
#include <vector>

namespace joulegate::generator {

// As in Chance.java.
enum class Draws { Natural, Lowest, Highest, InTurns };

inline constexpr std::chrono::seconds slow_step{2};

struct Circumstances {
  std::chrono::seconds shift{};  // of the clock
  bool is_slow = false;          // seconds pass between two looks at the clock, as on a busy machine
  Draws draws = Draws::Natural;
};

enum class Thoroughness : bool { Quick, Full };

// Those that could change a test which has looked at the clock so often, or drawn random numbers.
std::vector<Circumstances> circumstances_for(int clock_looks, bool drew_random, Thoroughness thoroughness);

// To a day before which every date of everyday use lies, except 9999-12-31 for "never".
std::chrono::seconds shift_to_far_future();

}  // namespace joulegate::generator

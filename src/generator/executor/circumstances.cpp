#include "generator/executor/circumstances.hpp"

#include <algorithm>

namespace joulegate::generator {
namespace {

using namespace std::chrono;

constexpr year far_future{9990};
constexpr int most_looks_before_midnight = 24;
constexpr int days_in_a_long_month = 31;

seconds shift_to(sys_seconds time) { return time - floor<seconds>(system_clock::now()); }

// Every month, day, weekday and hour, and the days that code singles out.
void add_later_dates(std::vector<Circumstances>& all) {
  const year next = year_month_day(floor<days>(system_clock::now())).year() + years(1);
  for (int i = 0; i < days_in_a_long_month; ++i) {
    const sys_days first((next + years(i / 3)) / (7 * i % 12 + 1) / 1);
    all.push_back({shift_to(first + days(i) + hours(i % 24) + minutes(2 * i % 60))});
  }
  year leap = next;
  while (!leap.is_leap()) ++leap;
  for (const month_day day : {January / 1, February / 29, December / 24, December / 25, December / 31})
    all.push_back({shift_to(sys_days(leap / day) + hours(12))});
}

}  // namespace

seconds shift_to_far_future() { return shift_to(sys_days(far_future / June / 15)); }

std::vector<Circumstances> circumstances_for(int clock_looks, bool drew_random, Thoroughness thoroughness) {
  std::vector<Circumstances> all;
  if (clock_looks > 0) {
    const year next = year_month_day(floor<days>(system_clock::now())).year() + years(2);
    // A new year begins after the first look, the second, and so on. These come first, as after a long jump
    // the JDK looks at the clock once more.
    for (int looks = 1; looks <= std::clamp(clock_looks - 1, 1, most_looks_before_midnight); ++looks)
      all.push_back({shift_to(sys_days(next / January / 1) - looks * slow_step), true});
    all.push_back({shift_to_far_future()});
  }
  if (clock_looks > 0 && thoroughness == Thoroughness::Full) add_later_dates(all);
  if (drew_random)
    all.insert(all.end(), {{.draws = Draws::Lowest}, {.draws = Draws::Highest}, {.draws = Draws::InTurns}});
  return all;
}

}  // namespace joulegate::generator

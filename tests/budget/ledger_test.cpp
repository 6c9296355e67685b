#include "budget/ledger.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "budget/prices.hpp"
#include "energy/open_meter.hpp"

namespace joulegate::budget {
namespace {

void work_for(double cpu_seconds) {
  const double end = seconds_on(CLOCK_THREAD_CPUTIME_ID) + cpu_seconds;
  while (seconds_on(CLOCK_THREAD_CPUTIME_ID) < end) {
  }
}

TEST(Ledger, CountsItsOwnThreadsAndNotThoseOfAnotherBatch) {
  const auto meter = energy::open_meter(MeterChoice::Estimate);
  Ledger ledger({Budget::Unit::CpuSeconds, 10}, 0, *meter);
  std::thread([] { work_for(0.2); }).join();
  EXPECT_LT(ledger.spent_seconds(), 0.1);
  std::thread([&] {
    work_for(0.1);
    ledger.add_own_thread();
  }).join();
  work_for(0.1);
  EXPECT_GE(ledger.spent_seconds(), 0.2);
  EXPECT_LT(ledger.spent_seconds(), 0.3);
}

TEST(Ledger, BeforeADeadlineThereIsOnlyTheShareOfTheProcessorThatItGets) {
  const auto meter = energy::open_meter(MeterChoice::Estimate);
  const Ledger with_deadline({Budget::Unit::CpuSeconds, 10}, 10, *meter);
  const Ledger without({Budget::Unit::CpuSeconds, 10}, 0, *meter);
  EXPECT_EQ(with_deadline.total_seconds(), 10);
  work_for(0.2);
  std::this_thread::sleep_for(std::chrono::milliseconds(600));
  EXPECT_LT(with_deadline.total_seconds(), 3);
  EXPECT_FALSE(with_deadline.is_total_settled());
  EXPECT_EQ(without.total_seconds(), 10);
}

TEST(Prices, FollowThePaceAndTheLibraries) {
  const TargetGroup group;
  const Prices usual = prices_for(group, {}, 17, 1);
  const Prices slow = prices_for(group, {}, 17, 2);
  EXPECT_DOUBLE_EQ(slow.validation, 2 * usual.validation);
  EXPECT_DOUBLE_EQ(slow.per_test, 2 * usual.per_test);
  EXPECT_GT(prices_for(group, {.uses_mockito = true}, 17, 1).validation, usual.validation);
}

}  // namespace
}  // namespace joulegate::budget

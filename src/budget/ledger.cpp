#include "budget/ledger.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <algorithm>
#include <cmath>

namespace joulegate::budget {
namespace {

constexpr double seconds_to_learn_price = 0.5;

}  // namespace

Ledger::Ledger(Budget budget, double wall_seconds, energy::Meter& meter)
    : budget_(budget),
      wall_seconds_(wall_seconds),
      meter_(meter),
      start_(meter.read()),
      own_start_(seconds_on(CLOCK_THREAD_CPUTIME_ID)) {
  ::pthread_getcpuclockid(::pthread_self(), &own_clock_);
}

void Ledger::add_own_thread() { other_threads_ += seconds_on(CLOCK_THREAD_CPUTIME_ID); }

double Ledger::spent_seconds() const {
  return seconds_on(own_clock_) - own_start_ + other_threads_ +
         (launcher_ != nullptr ? launcher_->cpu_seconds() : 0);
}

double Ledger::spent_joules() const { return meter_.joules(start_, meter_.read(), spent_seconds()); }

bool Ledger::is_total_settled() const {
  return wall_seconds_ == 0 &&
         (budget_.unit != Budget::Unit::Joules || meter_.info().kind == MeterKind::Estimate ||
          spent_seconds() > seconds_to_learn_price);
}

double Ledger::total_seconds() const {
  const double elapsed =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - wall_start_).count();
  if (wall_seconds_ == 0 || elapsed < seconds_to_learn_price) return seconds_of_budget();
  return std::min(seconds_of_budget(), wall_seconds_ * spent_seconds() / elapsed);
}

double Ledger::seconds_of_budget() const {
  if (budget_.unit == Budget::Unit::CpuSeconds) return budget_.amount;
  const double seconds = spent_seconds();
  const double joules = seconds > seconds_to_learn_price ? meter_.joules(start_, meter_.read(), seconds) : 0;
  return budget_.amount / (joules > 0 ? joules / seconds : meter_.joules_per_cpu_second());
}

std::string Ledger::in_budget_unit(double seconds) const {
  if (budget_.unit == Budget::Unit::CpuSeconds) return fmt::format("{:g}s", std::ceil(seconds * 10) / 10);
  return fmt::format("{:.0f}J", std::ceil(seconds * meter_.joules_per_cpu_second()));
}

}  // namespace joulegate::budget

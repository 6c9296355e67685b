#include "budget/ledger.hpp"

#include <fmt/core.h>

#include <cmath>

namespace joulegate::budget {
namespace {

constexpr double seconds_to_learn_price = 0.5;

}  // namespace

Ledger::Ledger(Budget budget, energy::Meter& meter)
    : budget_(budget), meter_(meter), start_(meter.read()), own_start_(own_cpu_seconds()) {}

double Ledger::own_seconds() const { return own_cpu_seconds() - own_start_; }

double Ledger::spent_seconds() const {
  return own_seconds() + (launcher_ != nullptr ? launcher_->cpu_seconds() : 0);
}

double Ledger::spent_joules() const { return meter_.joules(start_, meter_.read(), spent_seconds()); }

bool Ledger::knows_price() const {
  return budget_.unit != Budget::Unit::Joules || meter_.info().kind == MeterKind::Estimate ||
         spent_seconds() > seconds_to_learn_price;
}

double Ledger::total_seconds() const {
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

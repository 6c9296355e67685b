#include "budget/slices.hpp"

#include <algorithm>

namespace joulegate::budget {
namespace {

constexpr double first_round_share = 0.3;  // of what the budget has beyond the least
constexpr double longest_first_slice = 6;
constexpr double trust_in_history = 2.5;  // the factor by which it can lengthen a first slice
constexpr double growth = 0.4;            // of a class's allowance, with each slice
constexpr double shortest_slice = 0.15;
constexpr double hope_per_open_goal = 0.05;  // in gains: a search may stall for a while and then go on

}  // namespace

Slices::Slices(const std::vector<Claim>& claims) {
  accounts_.reserve(claims.size());
  for (const Claim& claim : claims) {
    accounts_.push_back({claim});
    mean_weight_ += claim.weight / static_cast<double>(claims.size());
  }
}

double Slices::committed() const {
  double sum = 0;
  for (const Account& account : accounts_) sum += account.allowance;
  return sum;
}

double Slices::first_slice(const Account& account, double free) const {
  double spare = free;
  double weight = 0;
  for (const Account& other : accounts_) {
    spare -= other.state == State::Waiting ? other.claim.least : 0;
    weight += other.state == State::Over ? 0 : other.claim.weight;
  }
  const double share = std::max(spare, 0.0) * first_round_share * account.claim.weight / weight;
  const Claim& claim = account.claim;
  return claim.least + (claim.useful_before ? std::min(*claim.useful_before, trust_in_history * share)
                                            : std::min(share, longest_first_slice));
}

Slice Slices::grant(Account& account, double more, double longest, bool is_last) {
  account.allowance += std::min(more, longest);
  return {static_cast<std::size_t>(&account - accounts_.data()), account.allowance,
          is_last && more <= longest};
}

std::optional<Slice> Slices::next(double budget, double longest) {
  const double free = budget - committed();
  const bool has_rivals =
      std::ranges::count(accounts_, State::Over, &Account::state) + 1 < std::ssize(accounts_);
  std::vector<Account*> paused;
  for (Account& account : accounts_) {
    if (account.state == State::Paused) paused.push_back(&account);
    if (account.state != State::Waiting || account.claim.least > free) continue;
    return grant(account, has_rivals ? first_slice(account, free) : free, longest, !has_rivals);
  }
  if (paused.empty()) return std::nullopt;
  const auto [worst, best] = std::ranges::minmax(paused, {}, &Account::promise);
  // Finishing a class often takes less than was set aside, which the better ones then get.
  if (free < shortest_slice) return grant(*worst, 0, longest, true);
  if (!has_rivals) return grant(*best, free, longest, true);
  return grant(*best, std::clamp(growth * best->allowance, shortest_slice, free), longest, false);
}

void Slices::pause(std::size_t index, const generator::Standing& standing) {
  Account& account = accounts_[index];
  account.state = State::Paused;
  if (standing.needed_seconds > account.allowance) account.allowance = standing.needed_seconds;
  // Hope fades with every second since the last gain.
  const double hope =
      hope_per_open_goal / (1 + std::clamp(1 - standing.useful_share, 0.0, 1.0) * account.allowance);
  const double gains = standing.recent_gains + hope * standing.open_goals;
  // A branch counts once for the total coverage, and once more for the mean over the classes.
  account.promise = gains * (1 + mean_weight_ / account.claim.weight) / account.allowance;
}

void Slices::finish(std::size_t index, double cost) {
  accounts_[index].state = State::Over;
  accounts_[index].allowance = cost;
}

}  // namespace joulegate::budget

#include "generator/search/search.hpp"

#include <algorithm>

#include "generator/search/algorithms/algorithms.hpp"
#include "generator/search/algorithms/suite_evolution.hpp"
#include "generator/search/fuzzer.hpp"

namespace joulegate::generator {
namespace {

std::unique_ptr<Explorer> make_explorer(Arena& arena, Algorithm algorithm) {
  switch (algorithm) {
    case Algorithm::DynaMosa: return make_dynamosa(arena);
    case Algorithm::Random: return make_random_search(arena);
    case Algorithm::SteadyState: return evolve_suites(arena, make_steady_state());
    case Algorithm::MuPlusLambda: return evolve_suites(arena, make_mu_plus_lambda());
    case Algorithm::Nsga2: return evolve_suites(arena, make_nsga2());
    case Algorithm::FeedbackRandom: return make_feedback_random(arena);
    case Algorithm::Auto: break;
  }
  return make_focused(arena);
}

}  // namespace

Search::Search(Arena& arena, Algorithm algorithm)
    : arena_(arena), explorer_(make_explorer(arena, algorithm)) {}

void Search::advance(std::uint64_t most, const std::function<bool()>& is_in_time) {
  arena_.allow(most, is_in_time);
  const bool is_starting = explorer_->is_starting();
  explorer_->advance();
  if (!is_starting && arena_.techniques.fuzzing) Fuzzer(arena_).advance();
  if (is_starting || arena_.is_stale()) arena_.refresh_goals();
}

void Search::note_seconds(double seconds) {
  seconds_ = seconds;
  if (arena_.last_progress() > effort_when_noted_) seconds_to_progress_ = seconds;
  if (arena_.last_wanted_progress() > effort_when_noted_) seconds_to_wanted_progress_ = seconds;
  effort_when_noted_ = arena_.effort();
}

int Search::recent_gains() const {
  const std::vector<std::uint64_t>& gains = arena_.gains();
  return static_cast<int>(gains.end() - std::ranges::upper_bound(gains, arena_.evaluations() / 2));
}

std::pair<int, int> Search::wanted_and_covered() const {
  int wanted = 0;
  int covered = 0;
  for (std::size_t id = 0; id < arena_.plan.goals.size(); ++id) {
    const Goal& goal = arena_.plan.goals[id];
    if (goal.kind != Goal::Kind::Branch || arena_.scope.settled[id]) continue;
    ++wanted;
    covered += arena_.archive.covers(goal) ? 1 : 0;
  }
  return {wanted, covered};
}

double Search::covered_share() const {
  const auto [wanted, covered] = wanted_and_covered();
  return wanted == 0 ? 1 : static_cast<double>(covered) / wanted;
}

std::string_view Search::reason_to_stop() const {
  // In units of effort, as a slow test uses up more of the budget.
  constexpr double polish = 600, per_goal = 40'000, per_boundary = 3'000;
  constexpr double longest_wait = 4'000'000, longest_wait_for_first = 400'000;
  const double patience =
      std::min(polish + per_goal * arena_.open_goals() + per_boundary * arena_.open_boundaries(),
               arena_.last_wanted_progress() > 0 ? longest_wait : longest_wait_for_first);
  const double waited = arena_.effort() - arena_.last_progress();
  if (arena_.open_goals() == 0) return waited >= patience ? all_is_covered : "";
  constexpr double least_effort_a_second = 40'000;
  const bool has_stalled = waited >= std::max(patience, 3 * arena_.last_wanted_progress()) ||
                           seconds_ - seconds_to_progress_ >=
                               std::max(patience / least_effort_a_second, 3 * seconds_to_wanted_progress_);
  return has_stalled && arena_.techniques.early_stop ? "coverage had stopped growing" : "";
}

}  // namespace joulegate::generator

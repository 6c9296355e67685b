#include "generator/search/algorithms/suite_evolution.hpp"

#include <algorithm>
#include <array>

namespace joulegate::generator {
namespace {

constexpr int most_first_tests = 10;
constexpr std::size_t most_tests = 100;
constexpr double insertion_rate = 0.1;
constexpr std::array criteria = {Goal::Kind::Branch, Goal::Kind::Progress, Goal::Kind::Boundary};
constexpr std::size_t closed = criteria.size();

class SuiteEvolution : public Explorer, SuiteOperators {
 public:
  SuiteEvolution(Arena& arena, std::unique_ptr<Scheme> scheme)
      : arena_(arena), scheme_(std::move(scheme)), least_(arena.plan.goals.size(), 1) {}

  void advance() override {
    const std::uint64_t end = arena_.evaluations() + population_size;
    while (arena_.evaluations() < end && arena_.has_time()) {
      if (unrun_.empty()) next_generation();
      if (unrun_.empty()) continue;
      unrun_.back()->run_in(arena_);
      unrun_.pop_back();
    }
  }

 private:
  void add_test(Suite& suite) { suite.tests.push_back(std::make_shared<Specimen>(fresh_specimen(arena_))); }

  void cross(Suite& one, Suite& other) override {
    const double point = arena_.random.fraction();
    const auto cut = [&](Suite& suite) {
      const auto at = suite.tests.begin() + static_cast<int>(point * static_cast<double>(suite.tests.size()));
      std::vector end(at, suite.tests.end());
      suite.tests.erase(at, suite.tests.end());
      return end;
    };
    const auto end_of_one = cut(one);
    std::ranges::copy(cut(other), std::back_inserter(one.tests));
    std::ranges::copy(end_of_one, std::back_inserter(other.tests));
  }

  void mutate(Suite& suite) override {
    for (std::shared_ptr<Specimen>& test : suite.tests) {
      if (arena_.random.below(suite.tests.size()) != 0) continue;
      test = std::make_shared<Specimen>(Specimen{test->test, test->cost});
      arena_.variation.mutate(test->test);
    }
    std::erase_if(suite.tests, [](const auto& specimen) { return specimen->test.empty(); });
    for (double rate = insertion_rate; suite.tests.size() < most_tests && arena_.random.chance(rate);
         rate *= insertion_rate)
      add_test(suite);
    if (suite.tests.empty()) add_test(suite);
  }

  void find_open_goals() {
    criterion_of_.clear();
    open_.assign(criteria.size(), 0);
    for (std::size_t id = 0; id < arena_.plan.goals.size(); ++id) {
      const Goal& goal = arena_.plan.goals[id];
      const bool is_open = !arena_.scope.settled[id] && !arena_.archive.covers(goal);
      criterion_of_.push_back(is_open ? std::ranges::find(criteria, goal.kind) - criteria.begin() : closed);
      if (criterion_of_.back() != closed) ++open_[criterion_of_.back()];
    }
  }

  void score(Suite& suite) {
    std::vector<int> reached;
    suite.length = 0;
    for (const auto& specimen : suite.tests) {
      suite.length += length(specimen->test);
      std::erase_if(specimen->distances,
                    [&](const auto& each) { return criterion_of_[each.first] == closed; });
      for (const auto& [goal, distance] : specimen->distances) {
        if (least_[goal] == 1) reached.push_back(goal);
        least_[goal] = std::min(least_[goal], distance);
      }
    }
    std::ranges::sort(reached);  // so that equal suites have equal sums
    suite.objectives = open_;
    for (const int goal : reached)
      suite.objectives[criterion_of_[goal]] -= 1 - std::exchange(least_[goal], 1);
  }

  void next_generation() {
    if (std::exchange(scored_at_, arena_.last_progress()) != arena_.last_progress() || open_.empty()) {
      find_open_goals();
      for (Suite& suite : parents_) score(suite);
    }
    for (Suite& suite : offspring_) score(suite);
    if (parents_.empty()) {
      parents_ = std::move(offspring_);
    } else {
      scheme_->replace(parents_, std::move(offspring_));
    }
    offspring_ = parents_.empty() ? Suites(population_size) : scheme_->breed(parents_, *this, arena_.random);
    for (Suite& suite : offspring_) {
      for (int count = parents_.empty() ? arena_.random.between(1, most_first_tests) : 0; count > 0; --count)
        add_test(suite);
      for (const auto& specimen : suite.tests) {
        if (!specimen->has_run) unrun_.push_back(specimen);
      }
    }
  }

  Arena& arena_;
  std::unique_ptr<Scheme> scheme_;
  Suites parents_;
  Suites offspring_;
  std::vector<std::shared_ptr<Specimen>> unrun_;  // of the offspring
  std::vector<std::size_t> criterion_of_;         // by goal
  Objectives open_;                               // goals, by criterion
  std::vector<float> least_;                      // by goal, for the suite that is being scored
  std::uint64_t scored_at_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> evolve_suites(Arena& arena, std::unique_ptr<Scheme> scheme) {
  return std::make_unique<SuiteEvolution>(arena, std::move(scheme));
}

}  // namespace joulegate::generator

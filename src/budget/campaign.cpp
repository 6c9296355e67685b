#include "budget/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <limits>

#include "budget/conventions.hpp"
#include "budget/drafts.hpp"
#include "budget/history.hpp"
#include "budget/pace.hpp"
#include "budget/purse.hpp"
#include "budget/slices.hpp"
#include "budget/split.hpp"
#include "generator/techniques.hpp"
#include "generator/worker/searcher.hpp"
#include "model/words.hpp"
#include "sandbox/sandbox.hpp"
#include "support/text.hpp"

namespace joulegate::budget {
namespace {

constexpr double share_of_mending = 0.7;  // what two more rounds of validation cost, against the first
constexpr double overrun_for_mending = 1.07;
constexpr double slice_while_total_moves = 1;  // CPU-seconds

bytecode::JarIndex index_of(const std::vector<TargetGroup>& groups) {
  bytecode::JarIndex jars;
  for (const TargetGroup& group : groups) bytecode::add_jars(jars, group.class_path);
  return jars;
}

// One schedule, while the lanes work through it.
struct Round {
  const Schedule& schedule;
  Purse purse;
  std::size_t next = 0;
};

class Campaign {
 public:
  Campaign(const GenerationRequest& request, energy::Meter& meter, const Progress& progress)
      : request_(request),
        progress_(progress),
        ledger_(request.budget, request.wall_seconds, meter),
        history_(counts_evaluations() ? fs::path() : request.state_dir),
        jars_(index_of(request.groups)),
        subjects_(survey(request.groups, jars_)),
        conventions_(conventions_of(request, jars_, warnings_)),
        waiting_(by_urgency(subjects_, request)),
        wanted_(waiting_.size()),
        prices_(prices_by_group()),
        drafts_(request.groups.begin(), request.groups.end()),
        class_seconds_(subjects_.size()) {}

  GenerationResult run() {
    generator::techniques_of(request_.strategy);
    const double total = counts_evaluations() ? request_.budget.amount : ledger_.total_seconds();
    const Schedule first = make_schedule(subjects_, waiting_, prices_, request_, total);
    if (!first.waves.empty()) {
      if (!sandbox::can_confine_reads()) {
        warnings_.emplace_back(
            "This kernel has no Landlock, so code under test could read files during generation. "
            "Use Linux 5.13 or later.");
      }
      ledger_.watch(launcher_.emplace(request_.jdk, request_.worker_program, jars_));
      search(first, std::min(ledger_.spent_seconds(), first.spare));
      // Searches and validation often cost less than was set aside. That goes to the classes left out.
      while (search_more() || validate_all()) {
      }
      history_.save();
    }
    name_those_left_out(first);
    return result();
  }

 private:
  bool counts_evaluations() const { return request_.budget.unit == Budget::Unit::Evaluations; }

  std::vector<Prices> prices_by_group() const {
    const double pace = measure_pace();
    std::vector<Prices> prices;
    prices.reserve(conventions_.size());
    for (std::size_t i = 0; i < conventions_.size(); ++i)
      prices.push_back(prices_for(request_.groups[i], conventions_[i], request_.jdk.version, pace));
    return prices;
  }

  generator::SearchOrder order_for(const Subject& subject) const {
    const TargetGroup& group = request_.groups[subject.result.group];
    generator::SearchOrder order{.target = *subject.target,
                                 .stored = subject.target->existing_suite.value_or(""),
                                 .seed = request_.seed,
                                 .validation_per_test = prices_[subject.result.group].per_test,
                                 .framework = group.framework,
                                 .java_release = group.java_release,
                                 .conventions = conventions_[subject.result.group],
                                 .strategy = request_.strategy,
                                 .wants_calls = request_.wants_calls,
                                 .wants_suite = subject.needs_search(),
                                 .wants_profile = request_.wants_profile};
    order.target.searches_on = subject.is_up_to_date;
    order.target.changed_methods = subject.changed_methods;
    return order;
  }

  void search_by_time(const Wave& wave, Round& round, generator::Searcher& searcher,
                      std::unique_lock<std::mutex>& lock) {
    const double grant = round.purse.grant(wave);
    std::vector<Claim> claims;
    std::vector<generator::SearchTask> tasks;
    for (const std::size_t index : wave.subjects) {
      const Subject& subject = subjects_[index];
      claims.push_back({prices_[subject.result.group].least_for(subject),
                        weight_of(subject.share, request_.policy),
                        history_.useful_seconds(subject.result.name)});
      tasks.push_back({order_for(subject)});
    }
    Slices slices(claims);
    const auto next_slice = [&] {
      constexpr double rounding = 1e-9;
      return slices.next(round.purse.seconds_of(grant) + rounding, ledger_.is_total_settled()
                                                                       ? std::numeric_limits<double>::max()
                                                                       : slice_while_total_moves);
    };
    while (const std::optional<Slice> slice = next_slice()) {
      generator::SearchTask& task = tasks[slice->index];
      task.order.cpu_seconds = slice->allowance;
      task.order.may_pause = !slice->is_last && !round.schedule.leaves_out;
      take_turn(wave.subjects[slice->index], task, searcher, lock);
      if (task.report.is_paused) {
        task.report.standing.needed_seconds += task.lost_seconds;
        slices.pause(slice->index, task.report.standing);
      } else {
        slices.finish(slice->index, task.cpu_seconds + task.report.validation_seconds);
      }
    }
    round.purse.settle(grant, slices.committed());
  }

  void search_by_evaluations(const Wave& wave, const Schedule& schedule, generator::Searcher& searcher,
                             std::unique_lock<std::mutex>& lock) {
    generator::SearchTask task{order_for(subjects_[wave.subjects.front()])};
    double weight = 0;
    for (const Wave& each : schedule.waves) weight += each.weight;
    task.order.evaluations = 1 + static_cast<std::uint64_t>(schedule.spare * wave.weight / weight);
    take_turn(wave.subjects.front(), task, searcher, lock);
    if (task.report.timeouts == 0) return;
    warnings_.push_back(
        fmt::format("A test of {} had to be stopped by the clock, so the same seed may give another suite.",
                    task.order.target.name));
  }

  void take_turn(std::size_t index, generator::SearchTask& task, generator::Searcher& searcher,
                 std::unique_lock<std::mutex>& lock) {
    Subject& subject = subjects_[index];
    if (std::erase(waiting_, index) > 0 && progress_) {
      progress_(fmt::format("{} for {} ({} of {})",
                            task.order.wants_suite ? "generating tests" : "choosing calls",
                            subject.result.name, wanted_ - waiting_.size(), wanted_));
    }
    lock.unlock();
    searcher.take_turn(request_.groups[subject.result.group], task);
    lock.lock();
    if (request_.wants_profile) add_costs(task.report, profile_);
    if (task.report.is_paused) return;
    class_seconds_[index] = task.cpu_seconds;
    subject.result.cost_seeds = std::move(task.report.cost_seeds);
    if (task.order.wants_suite) accept(index, task);
  }

  void accept(std::size_t index, generator::SearchTask& task) {
    Subject& subject = subjects_[index];
    generator::SearchReport& report = task.report;
    subject.result.status =
        report.status == ClassStatus::Skipped ? ClassStatus::Skipped : ClassStatus::Failed;
    subject.result.reason = report.reason.empty() ? "its search gave no reason for its end" : report.reason;
    subject.result.evaluations = report.evaluations;
    subject.result.search_cpu_seconds = report.search_cpu_seconds;
    subject.result.differences = std::move(report.differences);
    subject.result.is_exhausted = report.is_exhausted;
    subject.result.curve = std::move(report.curve);
    history_.note(subject.result.name, task.cpu_seconds * report.standing.useful_share);
    if (report.status == ClassStatus::Skipped)
      drop_stored_tests(subject, std::move(report.repairs), report.draft);
    if (report.status == ClassStatus::Generated) drafts_[subject.result.group].add(subject, report);
  }

  void search_lane(Round& round) {
    generator::Searcher searcher(*launcher_);
    std::unique_lock lock(mutex_);
    while (round.next < round.schedule.waves.size()) {
      const Wave& wave = round.schedule.waves[round.next++];
      if (counts_evaluations()) {
        search_by_evaluations(wave, round.schedule, searcher, lock);
      } else {
        search_by_time(wave, round, searcher, lock);
      }
    }
  }

  void search(const Schedule& schedule, double taken) {
    Round round{schedule, Purse(ledger_, schedule, request_.policy, taken)};
    std::vector<std::future<void>> lanes;
    for (std::size_t i = 1; i < std::min<std::size_t>(std::max(request_.jobs, 1), schedule.waves.size());
         ++i) {
      lanes.push_back(std::async(std::launch::async, [&] {
        search_lane(round);
        ledger_.add_own_thread();
      }));
    }
    search_lane(round);
    for (std::future<void>& lane : lanes) lane.get();
  }

  // Returns whether a class that was left out has now had its turn.
  bool search_more() {
    if (waiting_.empty() || counts_evaluations()) return false;
    double taken = ledger_.spent_seconds();
    std::vector<Prices> prices = prices_;
    for (std::size_t group = 0; group < prices.size(); ++group) {
      taken += drafts_[group].price(prices_[group]);
      if (!drafts_[group].is_empty()) prices[group].validation = 0;
    }
    const std::size_t before = waiting_.size();
    search(make_schedule(subjects_, waiting_, prices, request_, ledger_.total_seconds() - taken), taken);
    return waiting_.size() < before;
  }

  void name_those_left_out(const Schedule& first) {
    const std::string shortfall = !first.leaves_out
                                      ? "the budget was spent before its turn"
                                      : "the budget is too small; this call needs at least " +
                                            (counts_evaluations() ? fmt::format("{}evals", first.needed)
                                                                  : ledger_.in_budget_unit(first.needed));
    std::vector<std::string> names;
    for (Subject& subject : subjects_) {
      if (!subject.needs_search()) continue;
      subject.result.reason = shortfall;
      names.push_back(subject.result.name);
    }
    if (!names.empty())
      warnings_.push_back(fmt::format("The budget left out {}. Raise it to test them.", some_of(names)));
  }

  // Returns whether there was a draft.
  bool validate_all() {
    if (std::ranges::all_of(drafts_, &Drafts::is_empty)) return false;
    const double before = ledger_.spent_seconds();
    for (std::size_t group = 0; group < drafts_.size(); ++group) {
      if (drafts_[group].is_empty()) continue;
      if (progress_) progress_("compiling and running the new tests");
      const double mending = share_of_mending * prices_[group].validation;
      drafts_[group].validate(*launcher_, [&] {
        return counts_evaluations() ||
               ledger_.spent_seconds() + mending < overrun_for_mending * ledger_.total_seconds();
      });
    }
    if (request_.wants_profile)
      profile_.phases["compiling and validating"] += ledger_.spent_seconds() - before;
    return true;
  }

  // What the classes share, such as validation, is spread in proportion to their own work.
  GenerationResult result() {
    GenerationResult total{.joules = ledger_.spent_joules(),
                           .cpu_seconds = ledger_.spent_seconds(),
                           .warnings = std::move(warnings_),
                           .profile = std::move(profile_)};
    double searched = 0;
    for (const double seconds : class_seconds_) searched += seconds;
    for (std::size_t i = 0; i < subjects_.size(); ++i) {
      subjects_[i].result.joules = searched > 0 ? total.joules * class_seconds_[i] / searched : 0;
      total.classes.push_back(std::move(subjects_[i].result));
    }
    return total;
  }

  const GenerationRequest& request_;
  const Progress& progress_;
  Ledger ledger_;
  History history_;
  const bytecode::JarIndex jars_;
  std::vector<Subject> subjects_;
  std::vector<std::string> warnings_;
  const std::vector<generator::Conventions> conventions_;  // by group
  std::vector<std::size_t> waiting_;                       // the subjects that have not had a turn
  const std::size_t wanted_;
  const std::vector<Prices> prices_;   // by group
  std::vector<Drafts> drafts_;         // by group
  std::vector<double> class_seconds_;  // by subject
  Profile profile_;
  std::optional<generator::WorkerLauncher> launcher_;
  std::mutex mutex_;
};

}  // namespace

GenerationResult generate_suites(const GenerationRequest& request, energy::Meter& meter,
                                 const Progress& progress) {
  return Campaign(request, meter, progress).run();
}

}  // namespace joulegate::budget

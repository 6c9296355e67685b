#include "budget/campaign.hpp"
#include "generator/search/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <limits>

#include "budget/conventions.hpp"
#include "budget/history.hpp"
#include "budget/schedule.hpp"
#include "budget/slices.hpp"
#include "budget/split.hpp"
#include "budget/waiting_claims.hpp"
#include "generator/techniques.hpp"
#include "generator/worker/searcher.hpp"
#include "generator/worker/validation.hpp"
#include "model/words.hpp"
#include "sandbox/sandbox.hpp"
#include "support/text.hpp"

namespace joulegate::budget {
namespace {

constexpr double share_for_repairs = 0.06;      // of the budget, for the rounds of validation after the first
constexpr double slice_at_unknown_price = 1.5;  // CPU-seconds

class Campaign {
 public:
  Campaign(const GenerationRequest& request, energy::Meter& meter, const Progress& progress)
      : request_(request),
        progress_(progress),
        ledger_(request.budget, meter),
        history_(counts_evaluations() ? fs::path() : request.state_dir),
        subjects_(survey(request.groups)),
        conventions_(conventions_of(request, warnings_)),
        schedule_(make_schedule(subjects_, conventions_, request, ledger_)),
        suites_(subjects_.size()),
        class_seconds_(subjects_.size()),
        mutants_(subjects_.size()) {
    for (const Wave& wave : schedule_.waves) {
      waiting_.add(wave.least_seconds, wave.weight);
      all_.weight += wave.weight;
      all_.subjects.insert(all_.subjects.end(), wave.subjects.begin(), wave.subjects.end());
    }
  }

  GenerationResult run() {
    generator::techniques_of(request_.strategy);
    if (!schedule_.waves.empty()) {
      if (!sandbox::can_confine_reads()) {
        warnings_.emplace_back(
            "This kernel has no Landlock, so code under test could read files during generation. "
            "Use Linux 5.13 or later.");
      }
      ledger_.watch(launcher_.emplace(request_.jdk, request_.worker_program));
      search_all();
      history_.save();
    }
    name_those_left_out();
    const double before = ledger_.spent_seconds();
    for (std::size_t group = 0; group < request_.groups.size(); ++group) validate(group);
    if (request_.wants_profile)
      profile_.phases["compiling and validating"] = ledger_.spent_seconds() - before;
    return result();
  }

 private:
  bool counts_evaluations() const { return request_.budget.unit == Budget::Unit::Evaluations; }

  generator::SearchOrder order_for(const Subject& subject) const {
    const TargetGroup& group = request_.groups[subject.result.group];
    generator::SearchOrder order{.target = *subject.target,
                                 .stored = subject.target->existing_suite.value_or(""),
                                 .seed = request_.seed,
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

  // The wave's part of the budget. It is a fraction, as the budget in seconds follows the meter.
  double grant(const Wave& wave) {
    const double total = ledger_.total_seconds();
    const double whole = (1 - share_for_repairs) * total - ledger_.own_seconds() - schedule_.shared_seconds;
    const double left = whole - settled_ - granted_ * total;
    double seconds = waiting_.grant(wave.least_seconds, wave.weight, left);
    if (request_.policy == BudgetPolicy::Equal)
      seconds = std::max(wave.least_seconds, whole * wave.weight / all_.weight);
    // Earlier waves may have overrun.
    seconds = std::min(seconds, left + share_for_repairs * total);
    granted_ += seconds / total;
    return seconds / total;
  }

  void search_by_time(const Wave& wave, generator::Searcher& searcher, std::unique_lock<std::mutex>& lock) {
    const double fraction = grant(wave);
    std::vector<Claim> claims;
    std::vector<generator::SearchTask> tasks;
    for (const std::size_t index : wave.subjects) {
      const Subject& subject = subjects_[index];
      claims.push_back({least_seconds(subject), weight_of(subject.share, request_.policy),
                        history_.useful_seconds(subject.result.name)});
      tasks.push_back({order_for(subject)});
    }
    Slices slices(claims);
    const auto next_slice = [&] {
      constexpr double rounding = 1e-9;
      return slices.next(fraction * ledger_.total_seconds() + rounding,
                         ledger_.knows_price() ? std::numeric_limits<double>::max() : slice_at_unknown_price);
    };
    while (const std::optional<Slice> slice = next_slice()) {
      generator::SearchTask& task = tasks[slice->index];
      task.order.cpu_seconds = slice->allowance;
      task.order.may_pause = !slice->is_last;
      take_turn(wave.subjects[slice->index], task, searcher, lock);
      if (task.report.is_paused) {
        task.report.standing.needed_seconds += task.lost_seconds;
        slices.pause(slice->index, task.report.standing);
      } else {
        slices.finish(slice->index, task.cpu_seconds + task.report.validation_seconds);
      }
    }
    granted_ -= fraction;
    settled_ += slices.committed();
  }

  void search_by_evaluations(const Wave& wave, generator::Searcher& searcher,
                             std::unique_lock<std::mutex>& lock) {
    generator::SearchTask task{order_for(subjects_[wave.subjects.front()])};
    const double spare = request_.budget.amount - static_cast<double>(all_.subjects.size());
    task.order.evaluations = 1 + static_cast<std::uint64_t>(spare * wave.weight / all_.weight);
    take_turn(wave.subjects.front(), task, searcher, lock);
    if (task.report.timeouts == 0) return;
    warnings_.push_back(
        fmt::format("A test of {} had to be stopped by the clock, so the same seed may give another suite.",
                    task.order.target.name));
  }

  void take_turn(std::size_t index, generator::SearchTask& task, generator::Searcher& searcher,
                 std::unique_lock<std::mutex>& lock) {
    Subject& subject = subjects_[index];
    if (task.worker == 0 && progress_) {
      progress_(fmt::format("{} for {} ({} of {})",
                            task.order.wants_suite ? "generating tests" : "choosing calls",
                            subject.result.name, ++begun_, all_.subjects.size()));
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
    if (report.status != ClassStatus::Generated) return;
    mutants_[index] = report.mutants;
    // The worker ran untrusted code, so it has no say in what the stored suite was.
    report.draft.stored = task.order.stored;
    suites_[index] = {.draft = std::move(report.draft),
                      .fingerprint = subject.fingerprint,
                      .repairs = std::move(report.repairs)};
  }

  void search_lane() {
    generator::Searcher searcher(*launcher_);
    std::unique_lock lock(mutex_);
    while (next_ < schedule_.waves.size()) {
      const Wave& wave = schedule_.waves[next_++];
      if (counts_evaluations()) {
        search_by_evaluations(wave, searcher, lock);
      } else {
        search_by_time(wave, searcher, lock);
      }
    }
  }

  void search_all() {
    std::vector<std::future<void>> lanes;
    const std::size_t count = std::min<std::size_t>(std::max(request_.jobs, 1), schedule_.waves.size());
    for (std::size_t i = 1; i < count; ++i)
      lanes.push_back(std::async(std::launch::async, [this] { search_lane(); }));
    search_lane();
    for (std::future<void>& lane : lanes) lane.get();
  }

  void name_those_left_out() {
    std::vector<std::string> names;
    for (Subject& subject : subjects_) {
      if (!subject.needs_search()) continue;
      subject.result.reason = schedule_.shortfall;
      names.push_back(subject.result.name);
    }
    if (!names.empty())
      warnings_.push_back(fmt::format("The budget left out {}. Raise it to test them.", some_of(names)));
  }

  void validate(std::size_t group) {
    std::vector<std::size_t> members;
    std::vector<generator::PendingSuite*> pending;
    for (std::size_t i = 0; i < subjects_.size(); ++i) {
      if (subjects_[i].result.group != group || suites_[i].draft.tests.empty()) continue;
      members.push_back(i);
      pending.push_back(&suites_[i]);
    }
    if (pending.empty()) return;
    if (progress_) progress_("compiling and running the new tests");
    std::map<std::size_t, std::size_t> drafted;
    for (const std::size_t i : members) drafted[i] = suites_[i].draft.tests.size();
    generator::validate_suites(pending, request_.groups[group], *launcher_);
    for (const std::size_t i : members) {
      ClassResult& result = subjects_[i].result;
      if (suites_[i].source.empty()) {
        result.reason = suites_[i].problem;
        if (suites_[i].draft.tests.empty() && !suites_[i].is_beyond_repair)
          drop_stored_tests(subjects_[i], std::move(suites_[i].repairs));
        continue;
      }
      result.status = subjects_[i].target->existing_suite ? ClassStatus::Refreshed : ClassStatus::Generated;
      result.tests = static_cast<int>(suites_[i].draft.tests.size());
      if (const std::size_t lost = drafted[i] - suites_[i].draft.tests.size(); lost > 0) {
        result.reason = fmt::format(
            "{}; validation took out {}",
            result.reason == generator::all_is_covered ? generator::all_is_reached : result.reason,
            count_text(lost, "test"));
      }
      result.source = std::move(suites_[i].source);
      result.compiled = std::move(suites_[i].classes);
      result.repairs = std::move(suites_[i].repairs);
      result.mutants = {0, mutants_[i]};
      for (const generator::DraftTest& test : suites_[i].draft.tests) {
        result.mutants->killed += static_cast<int>(test.kills.size());
        const auto repair = std::ranges::find(result.repairs, test.replaces, &Repair::test);
        if (repair != result.repairs.end()) repair->replacement = test.name;
        result.new_tests += !test.is_stored() && test.replaces.empty() ? 1 : 0;
      }
    }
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
  std::vector<Subject> subjects_;
  std::vector<std::string> warnings_;
  const std::vector<generator::Conventions> conventions_;  // by group
  const Schedule schedule_;
  std::vector<generator::PendingSuite> suites_;  // by subject
  std::vector<double> class_seconds_;            // by subject
  std::vector<int> mutants_;                     // by subject
  Profile profile_;
  std::optional<generator::WorkerLauncher> launcher_;
  std::mutex mutex_;
  Wave all_;  // the sum of the waves
  WaitingClaims waiting_;
  std::size_t next_ = 0;
  std::size_t begun_ = 0;
  double granted_ = 0;  // the fraction of the budget that running waves have
  double settled_ = 0;  // the CPU-seconds of finished waves, with their validation
};

}  // namespace

GenerationResult generate_suites(const GenerationRequest& request, energy::Meter& meter,
                                 const Progress& progress) {
  return Campaign(request, meter, progress).run();
}

}  // namespace joulegate::budget

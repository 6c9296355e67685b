#include "nightly/batch_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <future>

#include "budget/campaign.hpp"
#include "budget/pace.hpp"
#include "budget/waiting_claims.hpp"
#include "model/words.hpp"
#include "nightly/batches.hpp"
#include "nightly/judge.hpp"
#include "support/text.hpp"

namespace joulegate::nightly {
namespace {

constexpr std::size_t largest_batch = 24;
// In CPU-seconds.
constexpr double batch_overhead = 2;  // at a pace of 1, and enough for Mockito
constexpr double least_margin = 1.3;  // on what a class needs at the very least
constexpr double short_batch = 45;
constexpr double long_batch = 300;
constexpr double batches_per_lane = 4;

class BatchRunner {
 public:
  BatchRunner(const GenerationRequest& request, const std::vector<const Baseline*>& baselines, Agenda agenda,
              const Journal& journal, testrun::RunContext& context)
      : request_(request),
        empty_groups_(request.groups),
        baselines_(baselines),
        agenda_(std::move(agenda)),
        journal_(journal),
        context_(context),
        bookmark_(journal.bookmark()),
        result_{.coverage = std::vector<std::vector<fs::path>>(baselines.size())} {
    for (TargetGroup& group : empty_groups_) group.classes.clear();
    if (std::exchange(bookmark_.plan, agenda_.plan) != agenda_.plan) bookmark_.spent = 0;
  }

  AgendaResult run() {
    plan_searches();
    plan_reoffers();
    std::vector<std::future<void>> lanes;
    for (std::size_t i = 0; i < std::min<std::size_t>(request_.jobs, tasks_.size()); ++i)
      lanes.push_back(std::async(std::launch::async, [this] { work(); }));
    for (std::future<void>& lane : lanes) lane.get();
    journal_.keep(Bookmark{bookmark_.night + 1});
    for (Item& item : agenda_.items) result_.generation.classes.push_back(std::move(item.record.result));
    return std::move(result_);
  }

 private:
  struct Task {
    std::vector<Item*> items;
    double least = 0;
    double weight = 0;  // 0 if there is nothing to search
  };

  bool counts_evaluations() const { return request_.budget.unit == Budget::Unit::Evaluations; }
  double per_second() const {
    return request_.budget.unit == Budget::Unit::Joules ? context_.meter.joules_per_cpu_second() : 1;
  }

  std::vector<Item*> items_to(Item::Step step) {
    std::vector<Item*> items;
    for (Item& item : agenda_.items) {
      if (item.step == step) items.push_back(&item);
    }
    return items;
  }

  // With evaluations, neither the machine nor a restart may change a class's part.
  BatchLimits limits() const {
    if (counts_evaluations()) return {request_.budget.amount, 0, INFINITY, largest_batch};
    const double even = request_.budget.amount / per_second() / (batches_per_lane * request_.jobs);
    return {request_.budget.amount - bookmark_.spent, batch_overhead * pace_ * per_second(),
            std::clamp(even, short_batch, long_batch) * per_second(), largest_batch};
  }

  void plan_searches() {
    const std::vector<Item*> items = items_to(Item::Step::Search);
    std::vector<Wish> wishes;
    for (Item* item : items) {
      wishes.push_back({item->record.result.group,
                        counts_evaluations() ? 1 : least_margin * item->least_seconds * pace_ * per_second(),
                        item->weight});
      item->record.result.reason = "the budget was spent before its turn";
    }
    left_ = limits().budget;
    std::size_t afforded = 0;
    for (const Batch& batch : make_batches(wishes, limits())) {
      Task& task = tasks_.emplace_back(Task{{}, batch.least, batch.weight});
      for (const std::size_t index : batch.wishes) task.items.push_back(items[index]);
      waiting_.add(task.least, task.weight);
      afforded += task.items.size();
    }
    if (afforded == items.size()) return;
    BatchLimits ample = limits();
    ample.budget = ample.most_amount = std::numeric_limits<double>::max();
    double needed = 0;
    for (const Batch& batch : make_batches(wishes, ample)) needed += batch.least;
    context_.warn(fmt::format(
        "The budget left out {} of {} classes, which wait for later runs. All at once need at "
        "least {:.0f}{}.",
        items.size() - afforded, items.size(), std::ceil(needed), suffix_of(request_.budget.unit)));
  }

  void plan_reoffers() {
    const std::vector<Item*> items = items_to(Item::Step::Reoffer);
    std::vector<Wish> wishes;
    wishes.reserve(items.size());
    for (const Item* item : items) wishes.push_back({item->record.result.group});
    for (const Batch& batch : make_batches(wishes, {0, 0, INFINITY, largest_batch})) {
      Task& task = tasks_.emplace_back();
      for (const std::size_t index : batch.wishes) task.items.push_back(items[index]);
    }
  }

  // What a batch does not use goes to those that come later.
  double grant(const Task& task) {
    double amount = waiting_.grant(task.least, task.weight, left_);
    if (counts_evaluations()) {
      amount = 0;
      for (const Item* item : task.items) amount += std::max(std::floor(item->record.share), 1.0);
    }
    left_ -= amount;
    return amount;
  }

  GenerationResult search(const Task& task, double amount) const {
    TargetGroup group = empty_groups_[task.items[0]->record.result.group];
    for (const Item* item : task.items) group.classes.push_back(item->target);
    // Each night has a seed of its own, or it would repeat the last one's search.
    return budget::generate_suites({.jdk = request_.jdk,
                                    .worker_program = request_.worker_program,
                                    .groups = {std::move(group)},
                                    .budget = {request_.budget.unit, amount},
                                    .seed = request_.seed + (counts_evaluations() ? 0 : bookmark_.night),
                                    .jobs = std::max(request_.jobs / static_cast<int>(tasks_.size()), 1),
                                    .policy = request_.policy},
                                   context_.meter, {});
  }

  void do_task(const Task& task, std::unique_lock<std::mutex>& lock) {
    const std::size_t group = task.items[0]->record.result.group;
    const bool searches = task.weight > 0;
    const double amount = searches ? grant(task) : 0;
    context_.tell(fmt::format("{} {} and {} more (batch {} of {})",
                              searches ? "generating tests for" : "checking the earlier suites of",
                              task.items[0]->key.name, task.items.size() - 1, next_, tasks_.size()));
    lock.unlock();
    GenerationResult made = searches ? search(task, amount) : GenerationResult{};
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < task.items.size(); ++i) {
      ClassResult& result = task.items[i]->record.result;
      if (searches) result = std::move(made.classes[i]);
      result.group = group;
      result.curve.clear();
      candidates.push_back({&task.items[i]->target, &result});
    }
    testrun::RunContext own(
        {.jdk = context_.jdk, .settings = context_.settings, .sandbox_launcher = context_.sandbox_launcher},
        context_.meter, {});
    const fs::path coverage = judge(own, *baselines_[group], candidates);
    for (std::size_t i = 0; i < task.items.size(); ++i) record(*task.items[i], candidates[i].after, searches);

    lock.lock();
    result_.coverage[group].push_back(testrun::join_coverage(context_, {coverage}));
    for (const std::string& warning : own.warnings()) context_.warn(warning);
    for (const std::string& warning : made.warnings) context_.warn(warning);
    result_.generation.joules += made.joules;
    result_.generation.cpu_seconds += made.cpu_seconds;
    const double spent = request_.budget.unit == Budget::Unit::Joules ? made.joules : made.cpu_seconds;
    left_ += amount - spent;
    bookmark_.spent += spent;
    journal_.keep(bookmark_);
  }

  void record(Item& item, const Counts& after, bool was_searched) const {
    const ClassResult& result = item.record.result;
    if (after.line.total > 0) item.record.open = after.open();
    const bool had_its_turn = result.evaluations > 0 || result.joules > 0;
    if (was_searched && had_its_turn) journal_.keep(item.key, item.record);
    // An offer that no longer holds is forgotten, but not what the team deleted.
    if (!was_searched && result.source.empty())
      journal_.keep(item.key, {.result = {.name = result.name}, .deleted_tests = item.record.deleted_tests});
  }

  void work() {
    std::unique_lock lock(mutex_);
    try {
      while (next_ < tasks_.size()) do_task(tasks_[next_++], lock);
    } catch (...) {
      if (!lock) lock.lock();
      next_ = tasks_.size();  // so that the other lanes end too
      throw;
    }
  }

  const GenerationRequest& request_;
  std::vector<TargetGroup> empty_groups_;  // the request's, for a batch to put its classes in
  const std::vector<const Baseline*>& baselines_;
  Agenda agenda_;
  const Journal& journal_;
  testrun::RunContext& context_;
  const double pace_ = budget::measure_pace();
  Bookmark bookmark_;
  AgendaResult result_;
  std::vector<Task> tasks_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  budget::WaitingClaims waiting_;
  double left_ = 0;  // of the budget
};

}  // namespace

AgendaResult run_agenda(const GenerationRequest& request, const std::vector<const Baseline*>& baselines,
                        Agenda agenda, const Journal& journal, testrun::RunContext& context) {
  return BatchRunner(request, baselines, std::move(agenda), journal, context).run();
}

}  // namespace joulegate::nightly

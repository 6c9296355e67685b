#include "generator/worker/searcher.hpp"

#include <algorithm>

namespace joulegate::generator {
namespace {

constexpr int most_attempts = 5;
constexpr int most_classes_served = 60;  // what the JDK caches of old class loaders adds up
constexpr double overrun_seconds = 3;    // a worker that passes its allowance by this much is stuck
constexpr double least_retry_seconds = 0.4;

}  // namespace

void add_costs(const SearchReport& report, Profile& profile) {
  for (const auto& [name, seconds] : report.phases) profile.phases[name] += seconds;
  for (const auto& [name, seconds] : report.methods) profile.methods[name] += seconds;
}

// A search that was paused in a worker which is gone starts again from its discoveries.
void Searcher::move_in(const TargetGroup& group, SearchTask& task) {
  if (worker_ == nullptr || group_ != &group || (is_worn_ && open_tasks_ == 0)) {
    worker_.reset();
    worker_ = launcher_.start(Role::Search, group);
    ++workers_hired_;
    group_ = &group;
    paid_ = 0;
    open_tasks_ = classes_served_ = 0;
    is_worn_ = false;
  }
  if (std::exchange(task.worker, workers_hired_) == workers_hired_) return;
  ++open_tasks_;
  is_worn_ |= ++classes_served_ >= most_classes_served;
  task.lost_seconds = task.cpu_seconds;
  task.lost_evaluations += std::exchange(task.evaluations, 0);
}

std::optional<SearchReport> Searcher::attempt(SearchTask& task) try {
  SearchOrder order = task.order;
  if (order.cpu_seconds > 0 && task.lost_seconds > 0)
    order.cpu_seconds = std::max(order.cpu_seconds - task.lost_seconds, least_retry_seconds);
  if (order.evaluations > 0) order.evaluations -= std::min(task.lost_evaluations, order.evaluations - 1);
  worker_->send(MessageKind::Search, order);
  const double left = 1.1 * order.cpu_seconds - (task.cpu_seconds - task.lost_seconds);
  const double limit = order.cpu_seconds > 0 ? paid_ + std::max(left, 0.0) + overrun_seconds : 0;
  while (const std::optional<Message> message = worker_->receive(limit)) {
    if (message->kind == MessageKind::Searched) return message->as<SearchReport>();
    auto discovery = message->as<Discovery>();
    task.order.discoveries.push_back(std::move(discovery.test));
    task.evaluations = discovery.evaluations;
  }
  return std::nullopt;
} catch (const bytecode::FormatError&) {
  return std::nullopt;
}

void Searcher::take_turn(const TargetGroup& group, SearchTask& task) {
  task.report = {.status = ClassStatus::Failed, .reason = "its code kept crashing or blocking the JVM"};
  while (task.crashes < most_attempts) {
    move_in(group, task);
    std::optional<SearchReport> report = attempt(task);
    const double used = worker_->cpu_seconds() - paid_;
    paid_ += used;
    task.cpu_seconds += used;
    if (report && (task.order.may_pause || !report->is_paused)) {
      // A failure, or a thread that was stopped by force, may have left the JDK's own state in pieces.
      is_worn_ |= report->timeouts > 0 || report->status == ClassStatus::Failed;
      open_tasks_ -= report->is_paused ? 0 : 1;
      task.report = std::move(*report);
      task.report.timeouts += task.crashes;
      break;
    }
    task.order.banned.push_back(worker_->last_operation());
    ++task.order.seed;
    worker_.reset();
    const double allowance = task.order.cpu_seconds;
    if (++task.crashes > 1 && allowance > 0 && task.cpu_seconds > allowance + 2 * overrun_seconds) break;
  }
  task.report.evaluations += task.lost_evaluations;
}

}  // namespace joulegate::generator

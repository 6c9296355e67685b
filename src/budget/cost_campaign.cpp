#include "budget/cost_campaign.hpp"

#include <algorithm>

#include "budget/cost_entries.hpp"
#include "generator/worker/worker_launcher.hpp"
#include "support/text.hpp"

namespace joulegate::budget {
namespace {

// For one class, in CPU-seconds.
constexpr double longest_cost_search = 4, shortest_cost_search = 0.25, stuck_after = 15;
constexpr std::size_t most_outer_entries = 3, most_calls_of_a_class = 16;
constexpr int classes_of_a_worker = 40;

void keep_in_range(double& figure) { figure = figure > 0 ? std::min(figure, 1e15) : 0; }

void keep_in_range(CostlyCall& call) {
  for (int* count : {&call.size, &call.calls}) *count = std::clamp(*count, 1, largest_size);
  call.times = std::max(call.times, 0);
  for (double* figure : {&call.base_degree, &call.head_degree}) keep_in_range(*figure);
  for (CostPoint& point : call.curve) {
    point.size = std::clamp(point.size, 1, largest_size);
    for (double* figure : {&point.base, &point.head}) keep_in_range(*figure);
  }
}

class CostCampaign {
 public:
  CostCampaign(const CostRequest& request, const Progress& progress)
      : request_(request),
        progress_(progress),
        launcher_(request.jdk, request.worker_program, {}, request.counted_jdk) {
    for (const CostModule& module : request.modules)
      waiting_ += module.classes.size() + (module.libraries_differ ? 1 : 0);
  }

  CostResult run() {
    for (const CostModule& module : request_.modules) {
      waiting_ -= module.classes.size() + (module.libraries_differ ? 1 : 0);
      search_module(module);
      worker_.reset();
    }
    sort_steepest_first(result_.calls.steep);
    result_.cpu_seconds = launcher_.cpu_seconds();
    return std::move(result_);
  }

 private:
  void search_module(const CostModule& module) {
    CostEntries entries(module);
    std::vector<MethodChange> edited;
    bool is_any_hidden = false;
    waiting_ += entries.own().size();
    for (const std::string& name : entries.own()) {
      const std::vector<MethodChange> own = entries.changed_in(name);
      const generator::CostReport report = search(module, entries, name, own);
      for (const MethodChange& method : own) {
        if (method.kind != ChangeKind::Changed) continue;
        edited.push_back(method);
        is_any_hidden |= !entries.is_public(method) ||
                         !report.reached.contains(method_name(method.class_name, method.name));
      }
    }
    std::vector<std::string> outer = entries.leading_to(edited);
    std::erase_if(outer, [&](const std::string& name) { return module.selects && !module.selects(name); });
    outer.resize(std::min(outer.size(), is_any_hidden ? most_outer_entries : 1));
    waiting_ += outer.size();
    for (const std::string& name : outer) {
      if (!has_clear_suspect()) search(module, entries, name, edited);
    }
  }

  bool has_clear_suspect() const {
    if (request_.has_exceptions) return false;
    return !result_.calls.round_trips.empty() ||
           std::ranges::any_of(result_.calls.suspects, [](const CostlyCall& call) {
             return call.is_clear && call.cheaper < 0 && !call.is_new_check;
           });
  }

  // False if too little is left.
  bool grant(generator::CostOrder& order) {
    const auto sharers = static_cast<double>(waiting_--);
    if (request_.budget.unit == Budget::Unit::Evaluations) {
      const double left = request_.budget.amount - static_cast<double>(result_.evaluations);
      order.evaluations = static_cast<std::uint64_t>(std::max(left / sharers, 0.0));
      return order.evaluations > 0;
    }
    const double left = request_.budget.amount - launcher_.cpu_seconds();
    order.cpu_seconds = std::clamp(left / sharers, shortest_cost_search, longest_cost_search);
    return left >= shortest_cost_search;
  }

  generator::CostReport search(const CostModule& module, const CostEntries& entries, const std::string& name,
                               const std::vector<MethodChange>& aims) {
    generator::CostOrder order{.entry = name,
                               .changed = module.base_class_path.empty() ? aims : entries.changed(),
                               .on_the_way = entries.on_the_way_to(aims),
                               .seed = request_.seed,
                               .first_number = next_number_,
                               .limit = request_.max_call_increase};
    if (const auto target = std::ranges::find(module.classes, name, &CostClass::name);
        target != module.classes.end())
      order.seeds = target->seeds;
    if (!grant(order)) {
      result_.left_out.push_back(name);
      return {};
    }
    if (progress_) progress_("searching for costly calls of " + name);
    // Code under test may end the JVM, on an input that another seed does not meet.
    for (int attempt = 0; attempt < 2; ++attempt, ++order.seed) {
      if (std::optional<generator::CostReport> report = ask(module, order)) {
        if (!report->fault.empty()) {
          result_.fault = report->fault;
          break;
        }
        take(module, name, *report);
        return std::move(*report);
      }
      worker_.reset();
    }
    result_.lost.push_back(name);
    return {};
  }

  std::optional<generator::CostReport> ask(const CostModule& module, const generator::CostOrder& order) try {
    if (worker_ == nullptr || ++served_ % classes_of_a_worker == 0) {
      worker_ = launcher_.start(generator::Role::SearchCosts, {.class_path = module.class_path,
                                                               .test_classes = module.test_classes,
                                                               .base_class_path = module.base_class_path});
    }
    worker_->send(generator::MessageKind::SearchCosts, order);
    const double limit = order.cpu_seconds > 0 ? worker_->cpu_seconds() + order.cpu_seconds + stuck_after : 0;
    if (const std::optional<generator::Message> answer = worker_->receive(limit))
      return answer->as<generator::CostReport>();
    result_.fault = "its code kept crashing or blocking the JVM";
    return std::nullopt;
  } catch (const JobError& error) {
    result_.is_broken = true;
    result_.fault = first_line(error.what());
    return std::nullopt;
  }

  // The worker ran untrusted code, so it has no say in the names of files, and its figures may be anything.
  void take(const CostModule& module, const std::string& name, generator::CostReport report) {
    result_.evaluations += report.evaluations;
    CostlyCalls& calls = report.calls;
    for (std::vector<CostlyCall>* kind : {&calls.suspects, &calls.round_trips, &calls.steep}) {
      kind->resize(std::min(kind->size(), most_calls_of_a_class));
      for (CostlyCall& call : *kind) {
        call.module = module.id;
        call.class_name = call_class_name(name, next_number_++);
        if (call.cheaper >= std::ssize(calls.suspects)) call.cheaper = -1;
        keep_in_range(call);
      }
    }
    calls.ordinary.count = std::max(calls.ordinary.count, 0);
    for (double* figure : {&calls.ordinary.ratio, &calls.ordinary.base_seconds}) keep_in_range(*figure);
    result_.calls.add(std::move(calls));
  }

  const CostRequest& request_;
  const Progress& progress_;
  generator::WorkerLauncher launcher_;
  std::shared_ptr<generator::Worker> worker_;
  CostResult result_;
  std::size_t waiting_ = 0;
  int served_ = 0;
  int next_number_ = request_.first_number;
};

}  // namespace

CostResult search_costly_calls(const CostRequest& request, const Progress& progress) {
  return request.modules.empty() ? CostResult{} : CostCampaign(request, progress).run();
}

}  // namespace joulegate::budget

#include "study/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "budget/size.hpp"
#include "budget/survey.hpp"
#include "generator/random.hpp"
#include "generator/techniques.hpp"
#include "generator/worker/searcher.hpp"
#include "model/words.hpp"
#include "study/duels.hpp"
#include "study/trial_log.hpp"
#include "support/text.hpp"

namespace joulegate::study {
namespace {

std::vector<double> complexities_of(const std::vector<TargetGroup>& groups) {
  std::vector<double> all;
  for (const TargetGroup& group : groups) {
    std::vector<std::string> names;
    names.reserve(group.classes.size());
    for (const TargetClass& target : group.classes) names.push_back(target.name);
    std::ranges::copy(complexities(group.class_path, names), std::back_inserter(all));
  }
  return all;
}

std::vector<std::string> conditions_of(const GenerationRequest& request, const energy::Meter& meter) {
  std::vector<std::string> techniques;
  techniques.reserve(request.strategy.with.size() + request.strategy.without.size() + 1);
  for (const std::string& name : request.strategy.with) techniques.push_back("with " + name);
  for (const std::string& name : request.strategy.without) techniques.push_back("without " + name);
  if (request.wants_profile) techniques.emplace_back("profiled");
  return {fmt::format("{}{}", request.budget.amount, suffix_of(request.budget.unit)),
          name_of(meter.info().kind), techniques.empty() ? "default" : join(techniques, " ")};
}

class Experiment {
 public:
  Experiment(const GenerationRequest& request, const fs::path& log_file, energy::Meter& meter,
             const Progress& progress)
      : request_(request),
        meter_(meter),
        progress_(progress),
        log_(log_file, conditions_of(request, meter)),
        subjects_(budget::survey(request.groups)),
        launcher_(request.jdk, request.worker_program) {}

  StudyResult run(const std::vector<Algorithm>& algorithms, int seeds) {
    plan(algorithms, seeds);
    std::vector<std::future<void>> lanes;
    lanes.reserve(request_.jobs);
    for (int i = 0; i < request_.jobs; ++i)
      lanes.push_back(std::async(std::launch::async, [this] { work(); }));
    for (std::future<void>& lane : lanes) lane.get();

    std::vector<Trial>& trials = result_.study.trials;
    std::set<std::string> tested;
    for (const Trial& trial : trials) {
      if (!trial.failed) tested.insert(trial.class_name);
    }
    std::erase_if(trials, [&](const Trial& trial) { return !tested.contains(trial.class_name); });
    for (const auto& [name, problem] : problems_) {
      result_.spent.warnings.push_back(fmt::format(
          "{} {}: {}.", name,
          tested.contains(name) ? "has failed runs, which count as no coverage" : "is left out", problem));
    }
    if (trials.empty()) {
      throw JobError(
          "no class could be tested. Check the names, and that the class path holds all that they need.\n" +
          join(result_.spent.warnings, "\n"));
    }
    result_.study.algorithms = algorithms;
    result_.study.duels = hold_duels(trials);
    return std::move(result_);
  }

 private:
  struct Slot {
    const budget::Subject* subject;
    Trial trial;
  };

  // The algorithms take turns in a changing order, so that a machine's drift falls on all alike.
  void plan(std::vector<Algorithm> algorithms, int seeds) {
    const std::vector<double> complexity = complexities_of(request_.groups);
    generator::Random random(request_.seed);
    for (int round = 0; round < seeds; ++round) {
      for (std::size_t i = 0; i < subjects_.size(); ++i) {
        const budget::Subject& subject = subjects_[i];
        if (!subject.needs_search()) {
          problems_[subject.result.name] = subject.result.reason;
          continue;
        }
        random.shuffle(algorithms);
        for (const Algorithm algorithm : algorithms) {
          const Trial wanted{subject.result.name, complexity[i], algorithm, request_.seed + round};
          const std::optional<Trial> known = log_.find(wanted, subject.fingerprint);
          if (known) result_.study.trials.push_back(*known);
          if (!known) slots_.push_back({&subject, wanted});
        }
      }
    }
  }

  generator::SearchTask task_for(const Slot& slot) const {
    const auto [unit, amount] = request_.budget;
    generator::SearchTask task{{.target = *slot.subject->target,
                                .seed = slot.trial.seed,
                                .strategy = request_.strategy,
                                .wants_profile = request_.wants_profile,
                                .is_trial = true}};
    task.order.strategy.algorithm = slot.trial.algorithm;
    if (unit == Budget::Unit::Evaluations) {
      task.order.evaluations = static_cast<std::uint64_t>(amount);
    } else {
      task.order.cpu_seconds =
          unit == Budget::Unit::Joules ? amount / meter_.joules_per_cpu_second() : amount;
    }
    return task;
  }

  // Each trial has a JVM of its own, so that none profits from another's warm-up.
  void work() {
    std::unique_lock lock(mutex_);
    while (next_ < slots_.size()) {
      Slot& slot = slots_[next_++];
      Trial& trial = slot.trial;
      if (progress_) {
        progress_(fmt::format("trying {} on {} with seed {} ({} of {})", name_of(trial.algorithm),
                              trial.class_name, trial.seed, next_, slots_.size()));
      }
      lock.unlock();
      generator::SearchTask task = task_for(slot);
      const energy::Reading start = meter_.read();
      generator::Searcher(launcher_).take_turn(request_.groups[slot.subject->result.group], task);
      trial.joules = meter_.joules(start, meter_.read(), task.cpu_seconds);
      lock.lock();
      note(slot, task);
    }
  }

  void note(Slot& slot, const generator::SearchTask& task) {
    const generator::SearchReport& report = task.report;
    Trial& trial = slot.trial;
    trial.failed = report.status == ClassStatus::Failed || report.evaluations == 0;
    trial.cpu_seconds = task.cpu_seconds;
    trial.evaluations = report.evaluations;
    trial.branch = {report.covered_branches, report.branches};
    trial.is_full = !trial.failed && report.standing.open_goals == 0;
    trial.tests = static_cast<int>(report.draft.tests.size());
    trial.run_joules = task.cpu_seconds > 0 ? report.run_seconds * trial.joules / task.cpu_seconds : 0;
    if (trial.failed) problems_[trial.class_name] = report.reason;
    if (request_.wants_profile) add_costs(report, result_.spent.profile);
    result_.spent.joules += trial.joules;
    result_.spent.cpu_seconds += trial.cpu_seconds;
    result_.study.trials.push_back(trial);
    log_.add(trial, slot.subject->fingerprint);
  }

  const GenerationRequest& request_;
  energy::Meter& meter_;
  const Progress& progress_;
  TrialLog log_;
  const std::vector<budget::Subject> subjects_;
  generator::WorkerLauncher launcher_;
  std::vector<Slot> slots_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::map<std::string, std::string> problems_;  // by class
  StudyResult result_;
};

}  // namespace

StudyResult run_study(const GenerationRequest& request, const std::vector<Algorithm>& algorithms, int seeds,
                      const fs::path& log_file, energy::Meter& meter, const Progress& progress) {
  generator::techniques_of(request.strategy);
  return Experiment(request, log_file, meter, progress).run(algorithms, seeds);
}

std::vector<double> complexities(const std::vector<fs::path>& class_path,
                                 const std::vector<std::string>& classes) {
  bytecode::ClassPath found(class_path);
  std::vector<double> means;
  for (const std::string& name : classes) {
    const bytecode::ClassFile* file = found.try_find(bytecode::slashed(name));
    try {
      means.push_back(file == nullptr ? 0 : budget::mean_complexity(found.with_nested(*file)));
    } catch (const bytecode::FormatError&) {
      means.push_back(0);
    }
  }
  return means;
}

void draw_classes(std::vector<TargetGroup>& groups, std::size_t each) {
  const std::vector<double> complexity = complexities_of(groups);
  const std::vector<budget::Subject> subjects = budget::survey(groups);
  std::map<bool, std::map<std::uint64_t, std::string>> ranked;  // by whether it is complex
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    const std::string& name = subjects[i].result.name;
    if (subjects[i].share.branches > 0)
      ranked[complexity[i] >= high_complexity][generator::Random(stable_hash(name)).next()] = name;
  }
  std::set<std::string> drawn;
  for (const auto& [is_complex, names] : ranked) {
    const std::size_t end = drawn.size() + each;
    for (auto next = names.begin(); next != names.end() && drawn.size() < end; ++next)
      drawn.insert(next->second);
  }
  for (TargetGroup& group : groups)
    std::erase_if(group.classes, [&](const TargetClass& target) { return !drawn.contains(target.name); });
}

}  // namespace joulegate::study

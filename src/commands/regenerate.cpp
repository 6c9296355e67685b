#include "commands/regenerate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "budget/cost_campaign.hpp"
#include "budget/survey.hpp"
#include "bytecode/class_file.hpp"
#include "commands/nights.hpp"
#include "commands/whole_project.hpp"
#include "coverage/scope.hpp"
#include "energy/tally.hpp"
#include "nightly/batch_runner.hpp"
#include "nightly/shards.hpp"
#include "pipeline/costly_calls.hpp"
#include "pipeline/generation_request.hpp"
#include "pipeline/metering.hpp"
#include "suites/deletions.hpp"
#include "suites/house_style.hpp"
#include "suites/offer.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"
#include "testrun/committed_suites.hpp"

namespace joulegate::commands {
namespace {

// From the bytecode and the settings alone: neither suites nor history may move a class to another shard.
nightly::Split split_classes(const WholeProject& whole, const config::Settings& settings, int count) {
  suites::Targets targets =
      suites::choose_targets(whole.build.project, whole.classes, {}, settings.generation);
  for (TargetGroup& group : targets.groups) {
    for (TargetClass& target : group.classes) target.existing_suite.reset();
  }
  std::map<ModuleClass, int> class_costs;
  for (const budget::Subject& subject : budget::survey(targets.groups))
    class_costs[{targets.modules[subject.result.group]->id, subject.result.name}] =
        subject.share.complexity + subject.share.branches;
  std::map<std::string, int> costs;
  for (const ClassChange& change : whole.classes)
    costs[source_key(change)] += 1 + class_costs[{change.module, change.name}];
  return nightly::split_by_cost(costs, count);
}

class Regeneration {
 public:
  Regeneration(const Workspace& workspace, const Call& call, const RegenerateOptions& options,
               report::Report& report)
      : workspace_(workspace),
        settings_(workspace.settings),
        call_(call),
        report_(report),
        shard_(nightly::parse_shard(options.shard)),
        header_(suites::read_header(settings_.generation, workspace.project_directory)),
        meter_(pipeline::open_meter(settings_)),
        journal_(nights_folder(workspace, call, report), shard_) {}

  nightly::ShardResult run() {
    shard_result_ = {.project = report_.project,
                     .night = {.commit = workspace_.repository.head(), .shard = shard_},
                     .budget = settings_.generation.nightly_budget.value};
    const energy::Tally building(*meter_);
    whole_ = build_whole(workspace_, call_);
    shard_result_.building = building.so_far();

    const energy::Tally running(*meter_);
    testrun::RunContext context({.jdk = whole_.jdk, .settings = settings_.measure.values()}, *meter_,
                                call_.progress);
    keep_own_classes();
    suites::Targets targets = choose(run_committed_tests(context));
    const std::vector<const Module*> modules = targets.modules;
    nightly::AgendaResult made = search(targets, context);
    count_gains(modules, made.coverage, context);
    find_steep_methods(context);
    const suites::Offer offer(std::move(targets), std::move(made.generation));
    shard_result_.generation = offer.result();
    describe(offer);
    for (ClassResult& result : shard_result_.generation.classes) result.source.clear();
    std::ranges::copy(context.warnings(), std::back_inserter(shard_result_.generation.warnings));
    const Expense all = running.so_far();
    shard_result_.measuring = {std::max(all.joules - shard_result_.generation.joules, 0.0),
                               all.cpu_seconds - shard_result_.generation.cpu_seconds};
    shard_result_.meter = meter_->info();
    std::vector<ModuleClass> own;
    own.reserve(whole_.classes.size());
    for (const ClassChange& change : whole_.classes) own.push_back({change.module, change.name});
    shard_result_.journal = journal_.copy_pages(own);
    return std::move(shard_result_);
  }

 private:
  const Project& project() const { return whole_.build.project; }
  fs::path in_repository(const fs::path& file) const {
    return file.lexically_relative(project().source_root);
  }

  void keep_own_classes() {
    const nightly::Split split = split_classes(whole_, settings_, shard_.count);
    shard_result_.night.split = split.digest;
    for (const ClassChange& change : whole_.classes)
      shard_of_[{change.module, change.name}] = split.shard_of.at(source_key(change));
    std::erase_if(whole_.classes,
                  [&](const ClassChange& change) { return !is_own({change.module, change.name}); });
  }

  // The suite of a class that is gone is the first shard's.
  bool is_own(const ModuleClass& target) const {
    const auto found = shard_of_.find(target);
    return (found == shard_of_.end() ? 1 : found->second) == shard_.index;
  }

  HeadFindings run_committed_tests(testrun::RunContext& context) {
    HeadFindings found;
    for (const Module& module : project().modules) {
      std::vector<std::string> names;
      for (const ClassChange& change : whole_.classes) {
        if (change.module == module.id) names.push_back(change.name);
      }
      if (names.empty() && shard_.index > 1) continue;
      std::optional<nightly::Baseline> baseline = nightly::measure_baseline(context, module, names);
      if (!baseline) {
        leave_out(module, names);
        continue;
      }
      shard_result_.night.module_joules[module.id] = baseline->joules;
      std::ranges::copy_if(baseline->failing, std::back_inserter(found.failing),
                           [&](const ModuleClass& each) { return is_own(each); });
      for (auto& [name, coverage] : baseline->classes)
        found.covered_lines[{module.id, name}] = std::move(coverage.full_lines);
      baselines_.emplace(module.id, std::move(*baseline));
    }
    if (baselines_.empty() && !shard_result_.night.is_whole)
      throw JobError("the committed tests did not finish, so no suite can be judged against them.\n" +
                     join(context.warnings(), "\n"));
    return found;
  }

  void leave_out(const Module& module, const std::vector<std::string>& names) {
    shard_result_.night.is_whole = false;
    for (const std::string& name : names)
      left_out_.push_back({.name = name, .reason = "its module's tests did not finish"});
    std::erase_if(whole_.classes, [&](const ClassChange& change) { return change.module == module.id; });
  }

  suites::Targets choose(const HeadFindings& found) {
    suites::Targets targets = suites::choose_targets(project(), whole_.classes, found, settings_.generation);
    for (auto& [file, licence] : targets.licences) licence = header_.empty() ? licence : header_;
    for (TargetGroup& group : targets.groups) {
      for (TargetClass& target : group.classes) target.searches_on = true;
    }
    if (!call_.forgets_deletions) respect_deletions(targets);
    std::ranges::copy(left_out_, std::back_inserter(targets.skipped));
    failing_.insert(found.failing.begin(), found.failing.end());
    return targets;
  }

  void respect_deletions(suites::Targets& targets) const {
    if (workspace_.repository.is_shallow()) {
      targets.warnings.emplace_back(
          "This clone is shallow, so tests that were deleted before its first commit may come back. Set "
          "fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab).");
    }
    for (const ModuleClass& lost : suites::find_deletions(targets, workspace_.repository, whole_.classes)) {
      targets.skipped.push_back(
          {.name = lost.name, .reason = "its suite was deleted; --forget-deletions writes a new one"});
      const auto group =
          std::ranges::find(targets.modules, lost.module, &Module::id) - targets.modules.begin();
      std::erase_if(targets.groups[group].classes,
                    [&](const TargetClass& each) { return each.name == lost.name; });
    }
  }

  nightly::AgendaResult search(const suites::Targets& targets, testrun::RunContext& context) const {
    GenerationRequest request = pipeline::generation_request(settings_, whole_.jdk, targets.groups);
    request.budget = {shard_result_.budget.unit, shard_result_.budget.amount / shard_.count};
    if (settings_.run.jobs.origin.empty()) request.jobs = pipeline::affordable_jobs();
    std::vector<const nightly::Baseline*> baselines;
    baselines.reserve(targets.modules.size());
    for (const Module* module : targets.modules) baselines.push_back(&baselines_.at(module->id));
    return nightly::run_agenda(request, baselines,
                               nightly::make_agenda(request, baselines, journal_, call_.forgets_deletions),
                               journal_, context);
  }

  void count_gains(const std::vector<const Module*>& modules, const std::vector<std::vector<fs::path>>& files,
                   testrun::RunContext& context) {
    context.tell("counting coverage");
    for (const auto& [id, baseline] : baselines_) {
      testrun::ModuleCoverage all = baseline.coverage;
      for (std::size_t group = 0; group < modules.size(); ++group) {
        if (modules[group]->id == id) std::ranges::copy(files[group], std::back_inserter(all.files));
      }
      std::vector<std::string> names;
      for (const auto& [name, coverage] : baseline.classes) names.push_back(name);
      const coverage::CoverageByClass& after = after_[id] =
          all.files.size() == baseline.coverage.files.size()
              ? baseline.classes
              : coverage::coverage_by_class(context, all, names);
      const std::set<std::string> left_out = coverage::left_out_files(all.classes, all.scope);
      for (const std::string& name : classes_to_count(whole_.classes, baseline.subject.module)) {
        if (!after.contains(name) || left_out.contains(bytecode::slashed(name) + ".class")) continue;
        shard_result_.night.committed += baseline.classes.at(name).counts;
        shard_result_.night.offered += after.at(name).counts;
      }
    }
  }

  void find_steep_methods(testrun::RunContext& context) {
    context.tell("searching for methods whose work grows steeply");
    CostResult found = budget::search_costly_calls(
        pipeline::steep_methods_request(context, settings_, project(), whole_.classes, shard_), {});
    shard_result_.night.steep = std::move(found.calls.steep);
    append(found.left_out, found.lost);
    if (!found.left_out.empty())
      report_.notes.push_back(
          fmt::format("The search for steep methods left out {}. A larger [measure] budget takes in more.",
                      some_of(found.left_out)));
  }

  void describe(const suites::Offer& offer) {
    std::vector<FileEdit> edits = offer.edits(workspace_.repository.root());
    if (auto warning =
            suites::format_edits(edits, settings_.generation.format_command.value, project(), whole_.request))
      shard_result_.generation.warnings.push_back(std::move(*warning));
    std::map<fs::path, ModuleClass> targets;
    for (const Module& module : project().modules) {
      for (const auto& [name, file] : testrun::find_committed_suites(module))
        targets[in_repository(file)] = {module.id, name};
      for (const ClassChange& change : whole_.classes) {
        if (change.module == module.id)
          targets[in_repository(suites::suite_file(module, change.name))] = {module.id, change.name};
      }
    }
    for (FileEdit& file : edits) {
      const ModuleClass target = targets[file.path];
      SuiteEdit& edit = shard_result_.night.edits.emplace_back(
          SuiteEdit{std::move(file), target, failing_.contains(target)});
      const auto results =
          std::ranges::equal_range(shard_result_.generation.classes, target.name, {}, &ClassResult::name);
      if (!results.empty())
        edit.new_tests = std::ranges::max_element(results, {}, &ClassResult::new_tests)->new_tests;
      if (!after_[target.module].contains(target.name)) continue;
      const Counts& before = baselines_.at(target.module).classes.at(target.name).counts;
      const Counts& after = after_[target.module].at(target.name).counts;
      edit.branches = after.branch.covered - before.branch.covered;
      edit.lines = after.line.covered - before.line.covered;
    }
  }

  const Workspace& workspace_;
  const config::Settings& settings_;
  const Call& call_;
  report::Report& report_;
  const Shard shard_;
  const std::string header_;
  const std::unique_ptr<energy::Meter> meter_;
  const nightly::Journal journal_;
  WholeProject whole_;  // with the classes of this shard only
  std::map<ModuleClass, int> shard_of_;
  std::map<std::string, nightly::Baseline> baselines_;      // by module
  std::map<std::string, coverage::CoverageByClass> after_;  // likewise
  std::set<ModuleClass> failing_;
  std::vector<ClassResult> left_out_;
  nightly::ShardResult shard_result_;
};

}  // namespace

Ending regenerate(const Call& call, const RegenerateOptions& options) {
  return run_night(report::Job::Regenerate, call, [&](report::Report& report) {
    const fs::path folder = config::load_one("report_dir", call.overrides).run.report_dir.value;
    fs::remove(folder / nightly::shard_file);
    Workspace workspace = pipeline::open_project(call, report);
    config::GenerationTable& generation = workspace.settings.generation;
    if (call.overrides.flags.contains("--budget")) generation.nightly_budget = generation.budget;
    nightly::ShardResult shard_result = Regeneration(workspace, call, options, report).run();
    nightly::write_shard_result(shard_result, folder);
    deliver(std::move(shard_result), workspace, call, report);
  });
}

}  // namespace joulegate::commands

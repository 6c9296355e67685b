#include "commands/compare.hpp"

#include <algorithm>
#include <set>

#include "budget/campaign.hpp"
#include "commands/class_options.hpp"
#include "commands/whole_project.hpp"
#include "energy/tally.hpp"
#include "jvm/jdk.hpp"
#include "pipeline/generation_request.hpp"
#include "pipeline/metering.hpp"
#include "study/test_costs.hpp"
#include "study/trial_log.hpp"
#include "study/trials.hpp"
#include "suites/targets.hpp"
#include "support/error.hpp"

namespace joulegate::commands {
namespace {

constexpr Budget trial_budget{Budget::Unit::CpuSeconds, 2};
constexpr std::size_t classes_of_each_kind = 10;

std::vector<Algorithm> chosen_algorithms(const std::vector<std::string>& names) {
  std::set<Algorithm> chosen;
  for (const std::string& name : names) chosen.insert(algorithm_named(name));
  for (const std::string_view name : algorithm_names) {
    if (names.empty()) chosen.insert(algorithm_named(name));
  }
  return {chosen.begin(), chosen.end()};
}

void keep_named(std::vector<ClassChange>& classes, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (std::ranges::count(classes, name, &ClassChange::name) == 0)
      throw UsageError("--class " + name + " is no top-level class of this project. Check the name.");
  }
  std::erase_if(classes, [&](const ClassChange& each) {
    return !names.empty() && std::ranges::count(names, each.name) == 0;
  });
}

class Comparison {
 public:
  Comparison(const Call& call, const CompareOptions& options, report::Report& report)
      : call_(call), options_(options), report_(report), algorithms_(chosen_algorithms(options.algorithms)) {
    std::ranges::for_each(options.classes, check_class_name);
  }

  void on_class_path() {
    use(config::load(config::find_file(call_.overrides, "."), call_.overrides));
    TargetGroup group{.class_path = read_class_path("--class-path", options_.class_path, report_.warnings)};
    for (const std::string& name : std::set(options_.classes.begin(), options_.classes.end()))
      group.classes.push_back({name});
    compare_algorithms({group}, jvm::find_jdk(settings_.run.java_home.value, call_.overrides.environment));
  }

  void on_project() {
    const Workspace workspace = pipeline::open_project(call_, report_);
    use(workspace.settings);
    const energy::Tally building(*meter_);
    WholeProject whole = build_whole(workspace, call_);
    report_.spending->building = building.so_far();
    keep_named(whole.classes, options_.classes);
    suites::Targets targets =
        suites::choose_targets(whole.build.project, whole.classes, {}, settings_.generation);
    report_.warnings = targets.warnings;
    if (options_.hand_written) return compare_tests(whole, targets);
    for (TargetGroup& group : targets.groups) {
      for (TargetClass& target : group.classes) target = {target.name};
    }
    if (options_.classes.empty()) study::draw_classes(targets.groups, classes_of_each_kind);
    compare_algorithms(std::move(targets.groups), whole.jdk);
  }

 private:
  void use(const config::Settings& settings) {
    settings_ = settings;
    meter_ = pipeline::open_meter(settings_);
    report_.grid_intensity = settings_.energy.grid_intensity.value;
    report_.spending.emplace();
  }

  GenerationRequest request_for(std::vector<TargetGroup> groups, const Jdk& jdk, Budget unless_flagged) {
    GenerationRequest request = pipeline::generation_request(settings_, jdk, std::move(groups));
    if (!call_.overrides.flags.contains("--budget")) request.budget = unless_flagged;
    request.strategy = options_.strategy;
    request.wants_profile = options_.profile;
    report_.budget = request.budget;
    return request;
  }

  void take(GenerationResult generation) {
    report_.spending->generating = {generation.joules, generation.cpu_seconds};
    report_.generation = std::move(generation);
    report_.meter = meter_->info();
  }

  void compare_algorithms(std::vector<TargetGroup> groups, const Jdk& jdk) {
    study::StudyResult result =
        study::run_study(request_for(std::move(groups), jdk, trial_budget), algorithms_, options_.seeds,
                         settings_.run.report_dir.value / study::trials_file, *meter_, call_.progress);
    report_.study = std::move(result.study);
    take(std::move(result.spent));
  }

  // A class's committed suite stands for it. The others get one, as if they had no test.
  void compare_tests(const WholeProject& whole, const suites::Targets& targets) {
    take(budget::generate_suites(request_for(targets.groups, whole.jdk, settings_.generation.budget.value),
                                 *meter_, call_.progress));
    std::map<std::string, std::map<std::string, std::string>> suites;  // by module and class
    for (const ClassResult& result : report_.generation->classes) {
      const std::optional<std::string>& committed =
          std::ranges::find(targets.groups[result.group].classes, result.name, &TargetClass::name)
              ->existing_suite;
      const std::string source = result.source.empty() ? committed.value_or("") : result.source;
      if (is_generated_suite(source)) suites[targets.modules[result.group]->id][result.name] = source;
    }
    const energy::Tally running(*meter_);
    testrun::RunContext context({.jdk = whole.jdk, .settings = settings_.measure.values()}, *meter_,
                                call_.progress);
    TestCosts test_costs;
    for (const Module& module : whole.build.project.modules) {
      const std::vector<std::string> classes = classes_to_count(whole.classes, module);
      if (!classes.empty()) study::add_module(test_costs, context, module, classes, suites[module.id]);
    }
    report_.test_costs = std::move(test_costs);
    report_.spending->measuring = running.so_far();
    std::ranges::copy(context.warnings(), std::back_inserter(report_.warnings));
  }

  const Call& call_;
  const CompareOptions& options_;
  report::Report& report_;
  std::vector<Algorithm> algorithms_;
  config::Settings settings_;
  std::unique_ptr<energy::Meter> meter_;
};

}  // namespace

Ending compare(const Call& call, const CompareOptions& options) {
  return pipeline::run_reported(report::Job::Compare, call, [&](report::Report& report) {
    Comparison comparison(call, options, report);
    if (!options.hand_written)
      study::check_trials_file(config::load_one("report_dir", call.overrides).run.report_dir.value /
                               study::trials_file);
    if (options.class_path.empty()) {
      comparison.on_project();
    } else {
      comparison.on_class_path();
    }
  });
}

}  // namespace joulegate::commands

#include "pipeline/pipeline.hpp"

#include <future>

#include "budget/cost_campaign.hpp"
#include "compare/call_timing.hpp"
#include "compare/summary.hpp"
#include "energy/tally.hpp"
#include "gate/gate.hpp"
#include "jvm/jdk.hpp"
#include "pipeline/costly_calls.hpp"
#include "pipeline/counting_folders.hpp"
#include "pipeline/generation.hpp"
#include "pipeline/measure_request.hpp"
#include "pipeline/metering.hpp"
#include "pipeline/notes.hpp"
#include "report/coverage_sections.hpp"
#include "suites/edits.hpp"
#include "suites/examples.hpp"
#include "suites/failing_tests.hpp"
#include "suites/house_style.hpp"
#include "support/vectors.hpp"

namespace joulegate::pipeline {
namespace {

// The generator validated each suite, but not under the project's own test settings.
compare::TestRuns run_until_passing(testrun::RunContext& context, compare::TestRuns runs,
                                    suites::Offer& offer) {
  for (int round = 1; round <= suites::most_rounds; ++round) {
    runs = compare::run_new_suites(context, std::move(runs), offer.suites());
    if (!runs.generated || !offer.drop_failing(runs.generated->tests, round == suites::most_rounds))
      return runs;
  }
  // Figures that include a withdrawn suite would promise more than the patch gives.
  runs.generated.reset();
  return runs;
}

void deliver(const Generation& generation, const Workspace& workspace, const Builds& builds,
             report::Report& report) {
  const config::Settings& settings = workspace.settings;
  const fs::path& root = workspace.repository.root();
  report.budget = generation.budget;
  report.generation = generation.offer.result();
  std::vector<FileEdit> edits = generation.offer.edits(root);
  if (auto warning = suites::format_edits(edits, settings.generation.format_command.value,
                                          builds.head.project, builds.request)) {
    report.warnings.push_back(std::move(*warning));
  }
  if (report.job == report::Job::Check) {
    report.patch = suites::make_patch(edits, root, settings.run.report_dir.value);
    report.patch.examples = suites::best_new_tests(edits, builds.changes.classes);
  } else {
    suites::apply_edits(edits, root, report);
  }
}

}  // namespace

void run_pipeline(const Workspace& workspace, const Call& call, report::Report& report) {
  if (report_if_nothing_to_build(workspace, report)) return;
  const config::Settings& settings = workspace.settings;
  const bool is_check = report.job == report::Job::Check;
  const Jdk build_jdk = jvm::find_jdk(settings.run.java_home.value, call.overrides.environment);
  const auto meter = open_meter(settings);
  const std::string header = suites::read_header(settings.generation, workspace.project_directory);
  if (is_check) note_deleted_suites(workspace, report);

  const energy::Tally building(*meter);
  std::future<void> counted_jdk;
  if (is_check)
    counted_jdk =
        std::async(std::launch::async, prepare_counted_jdk, build_request(workspace, build_jdk, call));
  const Builds builds = build_and_compare(workspace, build_jdk, call, report);
  if (is_check) counted_jdk.wait();
  const Jdk jdk = jdk_for_tests(builds.head.project, workspace, build_jdk);
  report::Spending& spending = report.spending.emplace(report::Spending{.building = building.so_far()});
  report.meter = meter->info();
  report.grid_intensity = settings.energy.grid_intensity.value;
  MeasureRequest request = measure_request(workspace, builds, jdk, is_check);
  if (request.touched.empty()) {
    report.notes.emplace_back(
        "No class, test, resource or dependency differs from the base, so nothing was run.");
    return;
  }

  std::optional<CountingFolders> folders;
  if (request.base) request.caches = folders.emplace(builds.request, builds.base->key, request).paths();
  testrun::RunContext context(request, *meter, call.progress);
  compare::TestRuns runs = compare::run_tests(context, request);

  // Code that hangs will be changed again, and a search would spend its budget waiting for it.
  std::optional<Generation> generation;
  if (runs.stalls.empty()) {
    generation = generate(workspace, builds, request, runs.findings, header, *meter, call);
    spending.generating = generation->cost;
    runs = run_until_passing(context, std::move(runs), generation->offer);
  }

  const compare::CountedChange counted = compare::read_counts(request, runs, meter->joules_per_cpu_second());
  compare::Timing timing = compare::time_sides(context, request, runs, counted);

  // Neither of these two is timed, so they share the cores.
  const energy::Tally searching(*meter);
  const CostRequest wanted =
      cost_request(context, workspace, builds, request,
                   generation ? generation->offer.cost_seeds() : std::vector<ClassSeeds>{}, timing);
  context.tell("counting coverage");
  auto coverage =
      std::async(std::launch::async, [&] { return compare::count_coverage(context, request, runs); });
  CostResult found = budget::search_costly_calls(wanted, call.progress);
  coverage.wait();
  timing.cost += searching.so_far();
  timing.budget_left = budget_after(found, timing.budget_left, *meter);

  timing = compare::time_calls(context, request, wanted.modules, std::move(found), std::move(timing));
  Measurement measurement = compare::summarise(context, runs, timing, coverage.get());
  for (const Expense& cost : {runs.cost, timing.cost}) spending.measuring += cost;
  report.meter = measurement.meter;

  if (generation) deliver(*generation, workspace, builds, report);
  if (!is_check) return;
  note_renames(request.renames, report);
  note_turned_off(runs.turned_off, report);
  append(measurement.lost_tests, unmeasured_release_copies(builds.changes.classes));
  report.verdict = gate::decide(measurement, request.limits);
  report.limits = request.limits;
  report.measurement = std::move(measurement);
  report.uncovered = report::find_uncovered_lines(report);
}

}  // namespace joulegate::pipeline

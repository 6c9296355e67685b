#include "pipeline/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "budget/campaign.hpp"
#include "change/renames.hpp"
#include "compare/measure.hpp"
#include "energy/tally.hpp"
#include "gate/gate.hpp"
#include "git/patch.hpp"
#include "jvm/jdk.hpp"
#include "model/words.hpp"
#include "pipeline/base_settings.hpp"
#include "pipeline/generation_request.hpp"
#include "pipeline/metering.hpp"
#include "suites/edits.hpp"
#include "suites/house_style.hpp"
#include "suites/offer.hpp"
#include "suites/replacing.hpp"
#include "support/text.hpp"

namespace joulegate::pipeline {
namespace {

std::vector<int> changed_lines(const fs::path& source, const Workspace& workspace) {
  const auto file = std::ranges::find(workspace.diff.files, source, &FileChange::path);
  if (file == workspace.diff.files.end()) return {};
  return git::changed_lines({source, workspace.repository.read(workspace.base, file->old_path),
                             read_if_present(workspace.repository.root() / source)});
}

std::vector<TouchedModule> touched_modules(const Builds& builds, const Workspace& workspace) {
  std::set<fs::path> sources;
  std::vector<TouchedModule> touched;
  for (const Module& module : builds.head.project.modules) {
    TouchedModule entry{module.id};
    for (const ClassChange& change : builds.changes.classes) {
      if (change.module == module.id) {
        entry.classes.push_back(change.name);
        entry.methods.insert(entry.methods.end(), change.methods.begin(), change.methods.end());
        // Classes without a known source do not share one.
        if (change.kind != ChangeKind::Deleted &&
            (change.source.empty() || sources.insert(change.source).second))
          entry.changed_lines[change.name] = changed_lines(change.source, workspace);
      }
      if (change.kind == ChangeKind::Renamed && change.old_module == module.id)
        entry.classes.push_back(change.old_name);
    }
    const auto affected = std::ranges::find(builds.changes.modules, module.id, &AffectedModule::id);
    if (affected != builds.changes.modules.end()) {
      entry.resources_or_dependencies_changed = affected->resources_differ || affected->dependencies_differ;
      entry.tests_changed = affected->tests_differ;
    } else if (std::ranges::count(builds.head.broken_suites, module.id, &BrokenSuite::module) == 0) {
      continue;
    }
    touched.push_back(std::move(entry));
  }
  return touched;
}

// Its tests can no longer object to the change, so a reviewer must hear of it.
void note_deleted_suites(const Workspace& workspace, report::Report& report) {
  const std::string ending = std::string(suite_suffix) + ".java";
  const auto is_suite = [&](const fs::path& path, const std::optional<std::string>& text) {
    return path.native().ends_with(ending) && text && is_generated_suite(*text);
  };
  std::vector<std::string> deleted;
  for (const FileChange& file : workspace.diff.files) {
    if (!file.old_path.native().ends_with(ending) ||
        !is_inside(workspace.diff.root / file.old_path, workspace.project_directory))
      continue;
    if (is_suite(file.old_path, workspace.repository.read(workspace.base, file.old_path)) &&
        !is_suite(file.path, read_if_present(workspace.diff.root / file.path)))
      deleted.push_back(file.old_path.stem());
  }
  if (deleted.empty()) return;
  report.notes.push_back(fmt::format("This change deletes {}: {}.",
                                     count_text(deleted.size(), "generated suite"), join(deleted, ", ")));
}

// They are guessed, so a reader must be able to check them.
void note_renames(const Renames& renames, report::Report& report) {
  const auto simple = [](const std::string& name) { return name.substr(name.rfind('/') + 1); };
  std::vector<std::string> pairs;
  for (const auto& [before, after] : renames.classes) {
    if (simple(before) != simple(after)) pairs.push_back(simple(before) + " to " + simple(after));
  }
  for (const MemberRename& each : renames.members)
    pairs.push_back(fmt::format("{}.{} to {}", simple(each.owner), each.name, each.new_name));
  if (!pairs.empty()) report.notes.push_back(fmt::format("Compared as renamed: {}.", some_of(pairs)));
}

// They were searched only for their calls.
void withdraw_unselected(GenerationResult& generated, const config::GenerationTable& settings,
                         const HeadFindings& found) {
  for (ClassResult& result : generated.classes) {
    if (settings.selects(result.name) ||
        std::ranges::count(found.failing, result.name, &ModuleClass::name) > 0)
      continue;
    suites::withdraw(result, ClassStatus::Skipped, suites::not_selected);
    result.removes_suite = false;
  }
}

}  // namespace

void run_pipeline(const Workspace& workspace, const Call& call, report::Report& report) {
  if (report_if_nothing_to_build(workspace, report)) return;
  const config::Settings& settings = workspace.settings;
  const Jdk build_jdk = jvm::find_jdk(settings.run.java_home.value, call.overrides.environment);
  const auto meter = open_meter(settings);
  const bool is_check = report.job == report::Job::Check;
  const std::string header = suites::read_header(settings.generation, workspace.project_directory);
  if (is_check) note_deleted_suites(workspace, report);
  const energy::Tally building(*meter);
  const Builds builds = build_and_compare(workspace, build_jdk, call, report);
  const Jdk jdk = jdk_for_tests(builds.head.project, workspace, build_jdk);
  report.spending = {building.so_far()};
  report.meter = meter->info();
  report.grid_intensity = settings.energy.grid_intensity.value;

  MeasureRequest request{.jdk = jdk,
                         .head = builds.head.project,
                         .base = builds.base && is_check ? std::optional(builds.base->project) : std::nullopt,
                         .touched = touched_modules(builds, workspace),
                         .limits = is_check ? settings.limits() : Limits{},
                         .settings = settings.measure.values()};
  request.settings.wants_joules = is_check;
  if (request.touched.empty()) {
    report.notes.emplace_back(
        "No class, test, resource or dependency differs from the base, so nothing was run.");
    return;
  }

  if (request.base)
    request.renames = change::find_renames(*request.base, request.head, builds.changes.classes);
  const config::GenerationTable searched =
      is_check ? settings_for_search(workspace, builds.changes.classes) : settings.generation;
  std::optional<suites::Offer> offer;
  const auto new_suites = [&](const HeadFindings& found) {
    suites::Targets targets = suites::choose_targets(request.head, builds.changes.classes, found, searched);
    if (builds.base) suites::add_base(targets, builds.base->project);
    for (auto& [file, licence] : targets.licences) licence = header.empty() ? licence : header;
    GenerationResult generated;
    if (!targets.groups.empty()) {
      GenerationRequest wanted = generation_request(settings, jdk, targets.groups);
      wanted.budget = searched.budget.value;
      wanted.state_dir = builds.request.state_dir;
      wanted.wants_calls = request.base.has_value();
      generated = budget::generate_suites(wanted, *meter, call.progress);
      withdraw_unselected(generated, settings.generation, found);
      report.spending->generating = {generated.joules, generated.cpu_seconds};
    }
    return offer.emplace(std::move(targets), std::move(generated)).for_measuring();
  };
  const energy::Tally running(*meter);
  Measurement measurement = compare::measure_change(request, new_suites, *meter, call.progress);
  const Expense all = running.so_far();
  report.spending->measuring = {std::max(all.joules - report.spending->generating.joules, 0.0),
                                all.cpu_seconds - report.spending->generating.cpu_seconds};

  if (offer) {
    // Figures that include a withdrawn suite would promise more than the patch gives.
    if (measurement.generated && offer->withdraw_failing(measurement.generated->tests))
      measurement.generated.reset();
    report.budget = searched.budget.value;
    report.generation = offer->result();
    std::vector<FileEdit> edits = offer->edits(workspace.repository.root());
    if (auto warning = suites::format_edits(edits, settings.generation.format_command.value, request.head,
                                            builds.request)) {
      report.warnings.push_back(std::move(*warning));
    }
    if (is_check)
      report.patch =
          suites::make_patch(edits, workspace.repository.root(), workspace.settings.run.report_dir.value);
    if (!is_check) suites::apply_edits(edits, workspace.repository.root(), report);
  }
  report.meter = measurement.meter;
  if (!is_check) return;
  note_renames(request.renames, report);
  if (!measurement.turned_off.empty())
    report.notes.push_back(
        fmt::format("This change's build settings leave out tests of {}.", some_of(measurement.turned_off)));
  report.verdict = gate::decide(measurement, request.limits);
  report.limits = request.limits;
  report.measurement = std::move(measurement);
}

}  // namespace joulegate::pipeline

#include "pipeline/base_settings.hpp"

#include <fmt/core.h>

#include "config/limit_changes.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::pipeline {
namespace {

std::optional<config::ConfigFile> base_file(const Workspace& workspace, fs::path path) {
  constexpr int most_links = 8;
  std::optional<std::string> text = workspace.repository.read(workspace.base, path);
  // git stores a symbolic link as its target, and no valid TOML is the name of a file.
  for (int links = 0;
       text && !text->empty() && text->find_first_of("\n=#") == std::string::npos && links < most_links;
       ++links) {
    const fs::path target = (path.parent_path() / *text).lexically_normal();
    std::optional<std::string> linked = target.is_absolute() || *target.begin() == ".."
                                            ? std::nullopt
                                            : workspace.repository.read(workspace.base, target);
    if (!linked) break;
    path = target;
    text = std::move(linked);
  }
  return text ? std::optional(config::ConfigFile{"the base's " + path.string(), *text}) : std::nullopt;
}

config::Settings with_limits_of(const std::optional<config::ConfigFile>& file, const config::Settings& head,
                                const Call& call, report::Report& report) {
  try {
    return config::with_base_limits(head, file, call.overrides);
  } catch (const UsageError& error) {
    // An error would keep any change from mending the file.
    report.warnings.push_back(
        fmt::format("The default limits apply, because the base's cannot be read: {}", error.what()));
    return config::with_base_limits(head, std::nullopt, call.overrides);
  }
}

}  // namespace

void read_base_settings(Workspace& workspace, const Call& call, report::Report& report) {
  config::Settings& settings = workspace.settings;
  workspace.on_base = settings;
  const fs::path& chosen = settings.run.config_file.value;
  const fs::path path =
      workspace.path_of(chosen.empty() ? workspace.project_directory / config::default_file_name : chosen);
  if (*path.begin() == "..") return;  // no change can edit it
  const std::optional<config::ConfigFile> file = base_file(workspace, path);
  // Neither can it edit one that git ignores.
  if (!file && fs::exists(workspace.repository.root() / path) && workspace.repository.ignores(path)) return;
  try {
    workspace.on_base =
        config::load_sections(file.value_or(config::ConfigFile{}), {"project", "generation"}, call.overrides);
  } catch (const UsageError& error) {
    report.warnings.push_back(
        fmt::format("Head's settings build the base, because its own cannot be read: {}", error.what()));
  }
  if (report.job != report::Job::Check) return;
  const config::Settings guarded = with_limits_of(file, settings, call, report);
  if (const config::Words edits = config::limit_changes(guarded, settings); !edits.empty()) {
    report.notes.push_back(
        fmt::format("This change edits the limits in {}: {}. The {} apply until it is merged.", path.string(),
                    join(edits, "; "), file ? "base's values" : "defaults"));
  }
  settings = guarded;
}

config::GenerationTable settings_for_search(const Workspace& workspace,
                                            const std::vector<ClassChange>& changes) {
  const config::GenerationTable& base = workspace.on_base.generation;
  const config::GenerationTable& head = workspace.settings.generation;
  config::GenerationTable searched = head;
  searched.include = searched.exclude = {};
  for (const ClassChange& change : changes) {
    if (!base.selects(change.name) && !head.selects(change.name))
      searched.exclude.value.push_back(change.name);
  }
  if (head.budget.value.unit != base.budget.value.unit || head.budget.value.amount < base.budget.value.amount)
    searched.budget = base.budget;
  return searched;
}

}  // namespace joulegate::pipeline

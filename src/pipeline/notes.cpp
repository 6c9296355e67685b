#include "pipeline/notes.hpp"

#include <fmt/core.h>

#include "model/words.hpp"
#include "support/text.hpp"

namespace joulegate::pipeline {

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

std::vector<std::string> unmeasured_release_copies(const std::vector<ClassChange>& changes) {
  std::vector<std::string> copies;
  for (const ClassChange& change : changes) {
    for (const int release : change.release_copies)
      copies.push_back(fmt::format("the copy of {} for Java {}", change.name, release));
  }
  return copies;
}

void note_turned_off(const std::vector<std::string>& test_classes, report::Report& report) {
  if (test_classes.empty()) return;
  report.notes.push_back(
      fmt::format("This change's build settings leave out tests of {}.", some_of(test_classes)));
}

}  // namespace joulegate::pipeline

#include "project/incremental.hpp"

#include <algorithm>

#include "javasource/outline.hpp"
#include "model/quarkus.hpp"
#include "project/compile.hpp"
#include "project/recompile.hpp"
#include "support/folder_walk.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

// Whether the build reads files as UTF-8 is known only for the text that it has read.
bool adds_text_beyond_ascii(const std::string& before, const std::string& after) {
  return std::ranges::any_of(split(after, '\n'), [&](const std::string& line) {
    return std::ranges::any_of(line, [](unsigned char byte) { return byte > 127; }) &&
           before.find(line) == std::string::npos;
  });
}

bool is_small_edit(const std::optional<std::string>& before, const std::optional<std::string>& after,
                   bool is_test) {
  // Lombok also rewrites the bodies of methods.
  if (!after || after->find("lombok") != std::string::npos ||
      adds_text_beyond_ascii(before.value_or(""), *after))
    return false;
  if (!before) return is_test;
  return javasource::keeps_outline(*before, *after,
                                   is_test ? javasource::Additions::Any : javasource::Additions::Private);
}

// Empty unless each file is a small edit of one module's source.
std::vector<EditedSources> group_edits(const Project& base, const fs::path& head_root,
                                       const std::vector<fs::path>& changed) {
  std::vector<EditedSources> edits;
  std::multiset<fs::path> placed;
  for (const Module& module : base.modules) {
    for (const bool are_tests : {false, true}) {
      EditedSources edit{&module, are_tests};
      for (const fs::path& file : changed) {
        const auto holds_it = [&](const fs::path& folder) {
          return is_inside(base.build_root / file, folder);
        };
        if (std::ranges::none_of(are_tests ? module.test_source_folders : module.source_folders, holds_it))
          continue;
        if (!is_small_edit(read_if_present(base.build_root / file), read_if_present(head_root / file),
                           are_tests))
          return {};
        edit.files.push_back(file);
        placed.insert(file);
      }
      if (!edit.files.empty()) edits.push_back(std::move(edit));
    }
  }
  const bool is_each_once =
      std::ranges::all_of(changed, [&](const fs::path& file) { return placed.count(file) == 1; });
  return is_each_once ? edits : std::vector<EditedSources>{};
}

// False if the build rewrote one of its inputs, copied an edited file, made links, or left its path in a
// resource.
bool copy_outputs(const Project& base, const fs::path& head_root, const Diff& diff) {
  const fs::path& root = base.build_root;
  const auto is_on_class_path = [&](const fs::path& file) {
    return std::ranges::any_of(base.modules, [&](const Module& module) {
      return is_inside(file, module.classes) || is_inside(file, module.test_classes);
    });
  };
  bool is_safe = true;
  walk_folder(root, [&](const std::string& path, const struct stat& status) {
    const bool is_edited = std::ranges::count(diff.files, fs::path(path), &FileChange::old_path) > 0;
    if (!is_safe || is_edited || path == ".git" || fs::path(path).filename() == "node_modules") return false;
    const fs::path copy = head_root / path;
    const bool is_input = fs::exists(fs::symlink_status(copy));
    if (S_ISDIR(status.st_mode)) {
      fs::create_directory(copy);
    } else if (!S_ISREG(status.st_mode)) {
      is_safe = is_input;
    } else if (const std::string content = read_file(root / path); is_input) {
      is_safe = content == read_file(copy);
    } else {
      const auto has_its_name = [&](const FileChange& file) {
        return file.path.filename() == copy.filename();
      };
      is_safe = std::ranges::none_of(diff.files, has_its_name) &&
                (content.find(root.native()) == std::string::npos || !is_on_class_path(root / path));
      fs::copy_file(root / path, copy);
    }
    return true;
  });
  return is_safe;
}

// Such a jar would keep the base's classes.
bool takes_a_modules_jar(const Module& module) {
  return std::ranges::any_of(module.sibling_outputs,
                             [](const fs::path& entry) { return fs::is_regular_file(entry); });
}

}  // namespace

bool could_be_incremental(const BuildRequest& request, const std::vector<fs::path>& changed) {
  const auto is_source = [](const fs::path& file) {
    return file.extension() == ".java" && !file.stem().native().ends_with("-info");
  };
  return tool_of(request, request.directory) == Tool::Maven && !changed.empty() &&
         std::ranges::all_of(changed, is_source);
}

std::optional<Build> build_incrementally(const BuildRun& run, const BuildRequest& request, const Build& base,
                                         const Diff& diff, const std::vector<fs::path>& changed) try {
  const Project& built = base.project;
  if (!base.broken_suites.empty() || std::ranges::any_of(built.modules, takes_a_modules_jar) ||
      std::ranges::any_of(built.modules, uses_quarkus_tests))
    return std::nullopt;
  const std::vector<EditedSources> edits = group_edits(built, run.copy, changed);
  if (edits.empty() || !copy_outputs(built, run.copy, diff) ||
      !recompile(edits, built.build_root, run.copy, request.jdk))
    return std::nullopt;
  return describe_as(built.build_root, run);
} catch (const JobError&) {
  return std::nullopt;  // Maven has the last word
} catch (const fs::filesystem_error&) {
  return std::nullopt;
}

}  // namespace joulegate::project

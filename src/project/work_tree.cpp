#include "project/work_tree.hpp"

#include <algorithm>

#include "project/build_folder.hpp"
#include "project/plain.hpp"
#include "support/error.hpp"
#include "support/folder_walk.hpp"

namespace joulegate::project {
namespace {

std::vector<fs::path> own_paths(const BuildRequest& request) {
  std::vector<fs::path> paths = request.left_out;
  paths.push_back(request.state_dir / "builds");
  std::error_code missing;
  if (const fs::path temporary = fs::temp_directory_path(missing); OwnedFolder::is_ours(temporary))
    paths.push_back(temporary);
  return paths;
}

std::optional<git::Repository> submodule_at(const fs::path& folder) try {
  if (::access((folder / ".git").c_str(), F_OK) != 0) return std::nullopt;
  git::Repository submodule(folder);
  return submodule.root() == folder ? std::optional(std::move(submodule)) : std::nullopt;
} catch (const JobError&) {
  return std::nullopt;  // its files are copied all the same
}

class Scanner {
 public:
  Scanner(const fs::path& checkout, const BuildRequest& request, bool is_for_head)
      : checkout_(checkout),
        state_(fs::weakly_canonical(fs::absolute(request.state_dir))),
        tool_(tool_of(request, request.directory)),
        is_for_head_(is_for_head),
        found_{.collector = {checkout, own_paths(request)}} {
    if (tool_ != Tool::Command) return;
    outputs_ = {request.directory / request.plain.classes.value,
                request.directory / request.plain.test_classes.value};
    libraries_ = libraries_of(request.plain, request.directory);
  }

  // `repository` is the checkout's or a submodule's.
  void scan(const git::Repository& repository) {
    const std::set<std::string> ignored = repository.ignored_paths();
    walk_folder(repository.root(), [&](const std::string& path, const struct stat& status) {
      const fs::path original = repository.root() / path;
      if (found_.collector.is_left_out(original) || is_beside_pom(original)) return false;
      if (ignored.contains(path)) {
        add_ignored(original, status);
        return false;
      }
      if (is_for_head_) found_.collector.add(found_.head_files, place_of(original), status);
      const auto submodule = S_ISDIR(status.st_mode) ? submodule_at(original) : std::nullopt;
      if (submodule) scan(*submodule);
      return !submodule;
    });
  }

  WorkTree take() { return std::move(found_); }

 private:
  static bool is_beside_pom(const fs::path& path) {
    return path.filename() == "target" && ::access((path.parent_path() / "pom.xml").c_str(), F_OK) == 0;
  }

  std::string place_of(const fs::path& original) const { return rebased(original, checkout_, tree_folder); }

  // Of the outermost path that git ignores.
  bool is_output(const fs::path& original) const {
    for (const fs::path& part : original.lexically_relative(checkout_)) {
      if (part == "src") break;
      if (tool_ == Tool::Maven && part == "target") return true;
      if (tool_ == Tool::Gradle && (part == "build" || part == ".gradle" || part == ".kotlin")) return true;
    }
    return std::ranges::any_of(outputs_, [&](const fs::path& output) {
      return is_inside(output, original) || is_inside(original, output);
    });
  }

  // Wherever it lies, an ignored class was compiled from some state of the work tree.
  bool is_wanted(const std::string& original) const {
    if (found_.collector.is_left_out(original) || original == state_.native()) return false;
    return !original.ends_with(".class") ||
           std::ranges::any_of(libraries_, [&](const fs::path& entry) { return is_inside(original, entry); });
  }

  void add_ignored(const fs::path& original, const struct stat& status) {
    if (is_output(original)) return add_jars_in(original);
    if (!is_wanted(original)) return;
    const std::string place = place_of(original);
    found_.collector.add(found_.ignored, place, status);
    if (!S_ISDIR(status.st_mode)) return;
    walk_folder(original, [&](const std::string& path, const struct stat& inner) {
      if (!is_wanted(original.native() + "/" + path)) return false;
      found_.collector.add(found_.ignored, place + "/" + path, inner);
      return true;
    });
  }

  void add_jars_in(const fs::path& output) {
    for (const fs::path& library : libraries_) {
      struct stat status{};
      if (is_inside(library, output) && ::stat(library.c_str(), &status) == 0 && S_ISREG(status.st_mode))
        found_.collector.add(found_.ignored, place_of(library), status);
    }
  }

  fs::path checkout_;
  fs::path state_;
  Tool tool_;
  bool is_for_head_;
  std::vector<fs::path> outputs_;
  std::vector<fs::path> libraries_;
  WorkTree found_;
};

}  // namespace

Entries WorkTree::inputs() const {
  Entries all = ignored;
  all.insert(collector.link_targets().begin(), collector.link_targets().end());
  return all;
}

WorkTree scan_work_tree(const git::Repository& repository, const BuildRequest& request, bool is_for_head) {
  Scanner scanner(repository.root(), request, is_for_head);
  scanner.scan(repository);
  return scanner.take();
}

}  // namespace joulegate::project

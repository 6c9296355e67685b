#include "project/work_tree_copy.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "support/error.hpp"

namespace joulegate::project {
namespace {

struct Copier {
  const git::Repository& repository;
  fs::path builds;
  fs::path destination;
  bool is_gradle;

  void copy_folder(const fs::path& folder) const {
    fs::create_directories(destination / folder);
    for (const fs::directory_entry& entry : fs::directory_iterator(repository.root() / folder)) {
      const fs::path path = folder / entry.path().filename();
      if (is_left_out(entry)) continue;
      if (entry.is_symlink()) {
        fs::create_symlink(link_target(entry), destination / path);
      } else if (entry.is_directory() && !repository.ignores(path)) {
        copy_folder(path);
      } else if (entry.is_regular_file() && ::access(entry.path().c_str(), R_OK) == 0) {
        fs::copy_file(entry, destination / path);
      } else if (!is_inside(builds, entry)) {
        fs::create_symlink(entry, destination / path);
      }
    }
  }

  bool is_left_out(const fs::path& path) const {
    const fs::path name = path.filename();
    if (is_gradle && (name == "build" || name == ".gradle" || name == ".kotlin") &&
        repository.ignores(path.lexically_relative(repository.root())))
      return true;
    return name == ".git" || name == ".joulegate" || path == builds ||
           (name == "target" && fs::exists(path.parent_path() / "pom.xml"));
  }

  // A link into the checkout leads into the copy, and one that leaves it leads to the same place as before.
  fs::path link_target(const fs::path& link) const {
    const fs::path target = (link.parent_path() / fs::read_symlink(link)).lexically_normal();
    return rebased(target, repository.root(), destination);
  }
};

}  // namespace

void copy_work_tree(const git::Repository& repository, const fs::path& builds, const fs::path& destination,
                    bool is_gradle) {
  try {
    Copier{repository, fs::canonical(builds), destination, is_gradle}.copy_folder({});
  } catch (const fs::filesystem_error& error) {
    throw JobError(fmt::format("cannot copy {} for the build: {}. Check its permissions and the free space.",
                               error.path1().string(), error.code().message()));
  }
}

}  // namespace joulegate::project

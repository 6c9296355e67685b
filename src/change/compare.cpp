#include "change/compare.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "change/family_diff.hpp"
#include "change/sources.hpp"
#include "model/words.hpp"
#include "support/text.hpp"

namespace joulegate::change {
namespace {

// One side's version of a module. Without `module` it is empty.
struct Built {
  Built(const Project& whole, const Module* part)
      : project(whole), module(part != nullptr ? *part : Module{}) {
    if (part == nullptr) return;
    main = read_output(module.classes, project.build_root);
    tests = read_output(module.test_classes, project.build_root);
  }

  const Project& project;
  Module module;
  BuildOutput main;
  BuildOutput tests;
};

// A class that only one side has, until it is known whether it was renamed.
struct Unpaired {
  ClassChange change;
  Family family;
};

[[noreturn]] void fail_on_class(const std::string& what, const Module& module, const std::string& cause) {
  throw JobError(
      fmt::format("{} of {} is a broken class file: {}. Remove it, or mend the step that writes it.", what,
                  module.id, cause));
}

// One that the base has too must not block every change. Tests may need broken classes as their data.
void reject_new_broken_classes(const BuildOutput& base, const Built& head) {
  for (const auto& [path, cause] : head.main.broken) {
    if (!base.broken.contains(path)) fail_on_class(path, head.module, cause);
  }
}

auto diff_in(const Module& module, const Family& base, const Family& head) {
  try {
    return diff_families(base, head);
  } catch (const bytecode::FormatError& error) {
    fail_on_class(bytecode::dotted(head.name.empty() ? base.name : head.name), module, error.what());
  }
}

const Module* find_module(const Project& project, const std::string& id) {
  const auto module = std::ranges::find(project.modules, id, &Module::id);
  return module == project.modules.end() ? nullptr : &*module;
}

std::string test_settings(const Built& built) {
  const TestSetup& setup = built.module.tests;
  return fmt::format("{} {} {} {}", setup.includes, setup.excludes, setup.skip,
                     how_tests_run(built.module, built.project));
}

// A jar that is committed with the project can change without a new version.
std::vector<std::string> libraries(const Built& built) {
  std::vector<std::string> all = built.module.libraries;
  for (const fs::path& entry : built.module.dependencies) {
    const auto is_output_of = [&](const Module& module) {
      return is_inside(entry, module.classes.parent_path());
    };
    if (is_inside(entry, built.project.build_root) && fs::is_regular_file(entry) &&
        std::ranges::count(built.module.sibling_outputs, entry) == 0 &&
        std::ranges::none_of(built.project.modules, is_output_of)) {
      all.push_back(std::to_string(stable_hash(read_file(entry))));
    }
  }
  all.insert(all.end(), built.module.depends_on.begin(), built.module.depends_on.end());
  return all;
}

bool tests_differ(const Built& base, const Built& head) {
  const auto same = [&](const auto& old, const auto& now) {
    return old.first == now.first && !diff_in(head.module, old.second, now.second);
  };
  return test_settings(base) != test_settings(head) ||
         !std::ranges::equal(base.tests.families, head.tests.families, same);
}

// `modules` has one entry for each of head's. Leaves those that changed or depend on one that did.
std::vector<AffectedModule> only_affected(std::vector<AffectedModule> modules, const Project& head) {
  for (std::size_t i = 0; i < modules.size(); ++i) {
    const Module& module = head.modules[i];
    for (std::size_t upstream = 0; upstream < i; ++upstream) {
      if (std::ranges::count(module.depends_on, modules[upstream].id) == 0) continue;
      modules[i].upstream_differs |= modules[upstream].code_differs();
      modules[i].tests_differ |=
          modules[upstream].tests_differ &&
          std::ranges::count(module.dependencies, head.modules[upstream].test_classes) > 0;
    }
  }
  std::erase_if(modules,
                [](const AffectedModule& module) { return !module.code_differs() && !module.tests_differ; });
  return modules;
}

// The same class in another module, or the class of a renamed file: its main one, or one that kept its name.
bool is_rename(const ClassChange& old, const ClassChange& now, const Diff& diff) {
  if (old.name == now.name) return true;
  const bool both_main =
      simple_name(old.name) == old.source.stem() && simple_name(now.name) == now.source.stem();
  return (both_main || simple_name(old.name) == simple_name(now.name)) &&
         std::ranges::count(diff.files, FileChange{ChangeKind::Renamed, now.source, old.source}) > 0;
}

// By top-level class, the Java releases whose copy of it differs: "META-INF/versions/17/a/b/Foo.class". For
// Gradle, the source stands there.
std::map<std::string, std::set<int>> changed_release_copies(const BuildOutput& base,
                                                            const BuildOutput& head) {
  std::vector<std::pair<fs::path, std::uint64_t>> differing;
  std::ranges::set_symmetric_difference(base.resources, head.resources, std::back_inserter(differing));
  std::map<std::string, std::set<int>> releases;
  for (const auto& [path, hash] : differing) {
    if (!is_inside(path, "META-INF/versions") || path.stem().native().ends_with("-info") ||
        (path.extension() != ".class" && path.extension() != ".java"))
      continue;
    const fs::path below = path.lexically_relative("META-INF/versions");
    const fs::path& release = *below.begin();
    const std::string name = below.lexically_relative(release).replace_extension();
    releases[outermost_class(bytecode::dotted(name))].insert(
        static_cast<int>(std::strtol(release.c_str(), nullptr, 10)));
  }
  return releases;
}

class ClassComparison {
 public:
  // Returns whether any class differs.
  bool add(Built& base, Built& head) {
    const std::size_t before = changes_.size() + added_.size() + deleted_.size();
    const Sources head_sources(head.project, head.module);
    for (auto& [name, family] : head.main.families) {
      const auto old = base.main.families.extract(name);
      if (!old) {
        added_.push_back({head_sources.describe(family, ChangeKind::Added), std::move(family)});
      } else if (auto methods = diff_in(head.module, old.mapped(), family)) {
        changes_.push_back(head_sources.describe(family, ChangeKind::Changed));
        changes_.back().methods = std::move(*methods);
      }
    }
    const Sources base_sources(base.project, base.module);
    for (auto& [name, family] : base.main.families)
      deleted_.push_back({base_sources.describe(family, ChangeKind::Deleted), std::move(family)});
    for (auto& [name, releases] : changed_release_copies(base.main, head.main))
      release_copies_[{name, head.module.id}] = std::move(releases);
    return changes_.size() + added_.size() + deleted_.size() > before;
  }

  std::vector<ClassChange> finish(const Diff& diff) {
    for (Unpaired& now : added_) {
      const auto old = std::ranges::find_if(
          deleted_, [&](const Unpaired& gone) { return is_rename(gone.change, now.change, diff); });
      if (old == deleted_.end()) {
        keep(now.change, {}, now.family);
        continue;
      }
      now.change.kind = ChangeKind::Renamed;
      now.change.old_name = old->change.name;
      now.change.old_module = old->change.module;
      keep(now.change, old->family, now.family);
      deleted_.erase(old);
    }
    for (const Unpaired& old : deleted_) keep(old.change, old.family, {});
    for (const auto& [place, releases] : release_copies_) {
      const auto& [name, module] = place;
      if (module.empty()) continue;  // the module is gone
      auto change = std::ranges::find(changes_, name, &ClassChange::name);
      if (change == changes_.end())
        change = changes_.insert(change,
                                 {ChangeKind::Changed, name, module, name, module, ClassOrigin::ReleaseCopy});
      change->release_copies = releases;
    }
    std::ranges::stable_sort(changes_, {}, &ClassChange::name);
    return std::move(changes_);
  }

 private:
  void keep(ClassChange change, const Family& base, const Family& head) {
    change.methods = diff_in({.id = change.module}, base, head).value_or(std::vector<MethodChange>{});
    changes_.push_back(std::move(change));
  }

  std::vector<ClassChange> changes_;
  std::vector<Unpaired> added_;
  std::vector<Unpaired> deleted_;
  std::map<std::pair<std::string, std::string>, std::set<int>> release_copies_;  // by class and module
};

// A source that is gone can only be known by its path.
void add_removed_sources(std::vector<ClassChange>& classes, const Module& module, const Diff& diff) {
  for (const FileChange& file : diff.files) {
    const bool is_gone = file.kind == ChangeKind::Deleted || file.kind == ChangeKind::Renamed;
    for (const fs::path& folder : module.source_folders) {
      const fs::path source = diff.root / file.old_path;
      if (!is_gone || source.extension() != ".java" || !is_inside(source, folder)) continue;
      const std::string name =
          bytecode::dotted(source.lexically_relative(folder).replace_extension().native());
      classes.push_back(
          {ChangeKind::Deleted, name, module.id, name, module.id, ClassOrigin::JavaSource, file.old_path});
    }
  }
}

// Any build file may be a parent's.
bool may_be_affected(const Module& module, const Diff& diff) {
  return std::ranges::any_of(diff.files, [&](const FileChange& file) {
    const fs::path extension = file.path.extension();
    return file.path.filename() == "pom.xml" || extension == ".gradle" || extension == ".kts" ||
           file.path.filename() == "libs.versions.toml" ||
           is_inside(diff.root / file.path, module.directory) ||
           is_inside(diff.root / file.old_path, module.directory);
  });
}

}  // namespace

ChangeSet compare_builds(const Project& base, const Project& head, const Diff& diff) {
  ClassComparison classes;
  std::vector<AffectedModule> modules;
  for (const Module& module : head.modules) {
    Built before(base, find_module(base, module.id));
    Built after(head, &module);
    reject_new_broken_classes(before.main, after);
    modules.push_back({.id = module.id,
                       .is_new = before.module.id.empty(),
                       .classes_differ = classes.add(before, after),
                       .resources_differ = before.main.resources != after.main.resources ||
                                           before.tests.resources != after.tests.resources,
                       .dependencies_differ = libraries(before) != libraries(after),
                       .tests_differ = tests_differ(before, after)});
  }
  for (const Module& module : base.modules) {
    if (head.is_partial || find_module(head, module.id) != nullptr) continue;
    Built before(base, &module);
    Built nothing(head, nullptr);
    classes.add(before, nothing);
  }
  return {classes.finish(diff), only_affected(std::move(modules), head)};
}

std::vector<ClassChange> all_classes(const Project& project) {
  std::vector<ClassChange> classes;
  for (const Module& module : project.modules) {
    const Sources sources(project, module);
    for (const auto& [name, family] : read_output(module.classes, project.build_root).families)
      classes.push_back(sources.describe(family, ChangeKind::Added));
  }
  return classes;
}

ChangeSet changes_from_diff(const Project& head, const Diff& diff) {
  std::vector<ClassChange> classes;
  std::vector<AffectedModule> modules;
  for (const Module& module : head.modules) {
    const Built built(head, &module);
    reject_new_broken_classes({}, built);
    const Sources sources(head, module);
    const std::size_t before = classes.size();
    for (const auto& [name, family] : built.main.families) {
      ClassChange change = sources.describe(family, ChangeKind::Changed);
      const auto file = std::ranges::find(diff.files, change.source, &FileChange::path);
      if (file == diff.files.end()) continue;
      if (file->kind != ChangeKind::Changed) change.kind = ChangeKind::Added;
      classes.push_back(std::move(change));
    }
    add_removed_sources(classes, module, diff);
    modules.push_back({.id = module.id,
                       .classes_differ = classes.size() > before,
                       .resources_differ = may_be_affected(module, diff)});
  }
  std::ranges::stable_sort(classes, {}, &ClassChange::name);
  return {std::move(classes), only_affected(std::move(modules), head)};
}

}  // namespace joulegate::change

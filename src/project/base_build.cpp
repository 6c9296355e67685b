// build_base() of build.hpp: the cache, and what follows from a build that fails.
#include <fmt/core.h>

#include <algorithm>

#include "project/build.hpp"
#include "project/build_copy.hpp"
#include "project/build_folder.hpp"
#include "project/build_log.hpp"
#include "project/compile.hpp"
#include "project/gradle.hpp"
#include "project/layout.hpp"
#include "project/maven.hpp"
#include "project/plain.hpp"
#include "project/work_tree.hpp"
#include "support/folder_walk.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

std::uint64_t hash_of_settings(const BuildRequest& request) {
  const Tool tool = tool_of(request, request.directory);
  return tool == Tool::Command  ? plain_settings_hash(request)
         : tool == Tool::Gradle ? gradle_settings_hash(request)
                                : maven_settings_hash(request);
}

bool has_project(const git::Repository& repository, const std::string& commit, const BuildRequest& request) {
  const fs::path directory = request.directory.lexically_relative(repository.root());
  return tool_of(request, request.directory) == Tool::Command ||
         std::ranges::any_of(build_files, [&](const char* name) {
           return repository.read(commit, directory / name).has_value();
         });
}

// With one set of settings.
class BaseBuilder {
 public:
  BaseBuilder(const git::Repository& repository, const std::string& commit, const BuildRequest& request,
              const Progress& progress, const BuiltHead* head)
      : repository_(repository), commit_(commit), request_(request), progress_(progress), head_(head) {}

  // Throws JobError where the cause of a failure is not the base's own.
  BaseBuild build() {
    if (!has_project(repository_, commit_, request_))
      return {.failure = "The base has no pom.xml or Gradle script in the project's folder yet."};

    find_inputs();
    const std::vector<Entries> choices = choices_of_inputs();
    for (const Entries& inputs : choices) {
      // A build of all modules serves every change.
      std::optional<Build> cached = find_cached(inputs, {});
      if (!cached && !request_.changed.empty()) cached = find_cached(inputs, request_.changed);
      if (cached) return {.build = std::move(cached), .from_cache = true};
    }
    for (std::size_t i = 0;; ++i) {
      try {
        return build_with_second_try(choices[i]);
      } catch (const BuildFailure& failure) {
        if (symptom_of(failure) || i + 1 == choices.size()) return judge(failure);
      }
    }
  }

  std::optional<Build> find_whole() {
    find_inputs();
    return find_cached(work_tree_->inputs(), {});
  }

 private:
  void find_inputs() {
    work_tree_.emplace(scan_work_tree(repository_, request_, false));
    for (const auto& [link, target] : repository_.links(commit_))
      work_tree_->collector.redirect(tree_folder / link, target);
    store_ = std::make_shared<InputStore>(builds_folder(request_), repository_.root(), "base");
  }

  // The base gets what head's build makes only if it does not build without.
  std::vector<Entries> choices_of_inputs() const {
    std::vector<Entries> choices(1);
    choices.front() = work_tree_->inputs();
    if (head_ == nullptr || head_->build.remade_inputs.empty()) return choices;
    choices.push_back(choices.front());
    for (const std::string& path : head_->build.remade_inputs) choices.front().erase(path);
    return choices;
  }

  std::string key_of(const Entries& inputs, const std::vector<fs::path>& changed) const {
    std::uint64_t hash = stable_hash(repository_.sparse_rules(), hash_of_settings(request_));
    hash = stable_hash(
        fmt::format("{}\n{}\n{}", request_.directory.lexically_relative(repository_.root()).native(),
                    store_->fingerprint(inputs), join(changed, "\n")),
        hash);
    return fmt::format("{}-{:016x}", repository_.tree_id(commit_), hash);
  }

  std::shared_ptr<BuildCopy> open_copy(const Entries& inputs, const std::vector<fs::path>& changed) const {
    return std::make_shared<BuildCopy>(
        cached_folder(builds_folder(request_), "base", key_of(inputs, changed)), store_);
  }

  std::optional<Build> find_cached(const Entries& inputs, const std::vector<fs::path>& changed) const {
    const std::shared_ptr<BuildCopy> copy = open_copy(inputs, changed);
    if (!copy->restore(inputs)) return std::nullopt;
    const BuildRun run = copy->run(repository_, request_);
    std::optional<Build> build = find_compiled(run);
    if (!build) return std::nullopt;
    repository_.lend_history(commit_, run.copy);
    build->lease = copy;
    build->key = key_of(inputs, {});
    return build;
  }

  void redirect_links(const fs::path& tree) {
    walk_own_folder(tree, [&](const std::string& path, const struct stat& status) {
      if (!S_ISLNK(status.st_mode)) return true;
      const std::string target =
          work_tree_->collector.redirect(fs::path(tree_folder) / path, fs::read_symlink(tree / path));
      fs::remove(tree / path);
      fs::create_symlink(target, tree / path);
      return false;
    });
  }

  BaseBuild build_once(const Entries& inputs) {
    const std::shared_ptr<BuildCopy> copy = open_copy(inputs, request_.changed);
    copy->clear();
    const BuildRun run = copy->run(repository_, request_);
    repository_.write_tree(commit_, run.copy);
    redirect_links(run.copy);
    if (!fs::is_directory(run.directory))
      return {.failure = "The base does not have the project's folder yet."};
    repository_.lend_history(commit_, run.copy);
    copy->add_inputs(inputs);
    Build build = compile(run, request_, progress_);
    copy->keep();
    build.lease = copy;
    build.key = key_of(inputs, {});
    return {.build = std::move(build)};
  }

  BaseBuild build_with_second_try(const Entries& inputs) {
    if (progress_) progress_("building the base");
    try {
      return build_once(inputs);
    } catch (const BuildFailure& failure) {
      if (failure.has_compile_errors && !symptom_of(failure)) throw;
    }
    if (progress_) progress_("building the base again, as the failure may have been chance");
    return build_once(inputs);
  }

  // What head's build says too did not stop that one.
  std::optional<Symptom> symptom_of(const BuildFailure& failure) const {
    for (const Symptom& symptom : failure.symptoms) {
      if (head_ == nullptr || std::ranges::count(head_->build.harmless_lines, symptom.line) == 0)
        return symptom;
    }
    return std::nullopt;
  }

  BaseBuild judge(const BuildFailure& failure) const {
    if (const std::optional<Symptom> symptom = symptom_of(failure)) {
      if (head_ == nullptr || !is_mended_by(head_->diff, *symptom, failure.output, repository_, commit_)) {
        throw JobError(fmt::format("the base could not be built: {}\n{}", cause_and_fix(*symptom),
                                   symptom->line.empty() ? failure.what() : quote_lines({symptom->line})));
      }
    } else if (!failure.has_compile_errors && head_ != nullptr) {
      check_that_head_still_builds(failure);
    }
    return {.failure = fmt::format("The base does not build.\n{}", failure.what())};
  }

  // If it does, only their files can make the difference.
  void check_that_head_still_builds(const BuildFailure& failure) const try {
    build_head(repository_, head_->request, progress_);
  } catch (const JobError&) {
    throw JobError(
        fmt::format("the base could not be built, and head no longer builds either, so something changed on "
                    "this machine. Mend that, and run the job again.\n{}",
                    failure.what()));
  }

  const git::Repository& repository_;
  const std::string& commit_;
  const BuildRequest& request_;
  const Progress& progress_;
  const BuiltHead* head_;
  std::optional<WorkTree> work_tree_;
  std::shared_ptr<InputStore> store_;
};

BaseBuild build_with_either_settings(const git::Repository& repository, const std::string& commit,
                                     const BuildRequest& request, const Progress& progress,
                                     const BuiltHead& head) {
  BuildRequest with_heads = head.request;
  with_heads.changed = request.changed;
  const auto build_with = [&](const BuildRequest& settings) {
    return BaseBuilder(repository, commit, settings, progress, &head).build();
  };
  if (hash_of_settings(with_heads) == hash_of_settings(request)) return build_with(request);

  // The change may be the one that brings or mends the settings. If not, the base's own have the last word.
  if (!has_project(repository, commit, request)) return build_with(with_heads);
  const auto try_heads = [&]() -> BaseBuild {
    try {
      return build_with(with_heads);
    } catch (const JobError&) {
      return {};
    }
  };
  BaseBuild own;
  try {
    own = build_with(request);
  } catch (const UsageError& error) {
    own.failure = fmt::format("The base's settings cannot work: {}", error.what());
  } catch (const JobError&) {
    if (BaseBuild second = try_heads(); second.build) return second;
    throw;
  }
  if (own.build) return own;
  BaseBuild second = try_heads();
  return second.build ? second : own;
}

}  // namespace

std::optional<Build> find_built_base(const git::Repository& repository, const std::string& commit,
                                     const BuildRequest& request) {
  return BaseBuilder(repository, commit, request, {}, nullptr).find_whole();
}

BaseBuild build_base(const git::Repository& repository, const std::string& commit,
                     const BuildRequest& request, const Progress& progress, const BuiltHead* head) {
  BaseBuild base = head != nullptr ? build_with_either_settings(repository, commit, request, progress, *head)
                                   : BaseBuilder(repository, commit, request, progress, nullptr).build();
  remove_old_builds(builds_folder(request));
  return base;
}

}  // namespace joulegate::project

#include "suites/offer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/junit/suite_file.hpp"
#include "suites/replacing.hpp"

namespace joulegate::suites {
namespace {

bool is_users_test(const std::string& suite, const std::string& name) {
  return !name.empty() &&
         std::ranges::any_of(generator::read_suite(suite).members, [&](const generator::SuiteMember& member) {
           return member.name == name && !member.is_generated;
         });
}

}  // namespace

Offer::Offer(Targets targets, GenerationResult generated)
    : targets_(std::move(targets)), generated_(std::move(generated)) {
  for (ClassResult& result : generated_.classes) {
    if (!may_replace(result, read_if_present(suite_file(module_of(result), result.name))))
      result.source.clear();
  }
}

const TargetClass& Offer::target_of(const ClassResult& result) const {
  return *std::ranges::find(targets_.groups.at(result.group).classes, result.name, &TargetClass::name);
}

Generated Offer::for_measuring() const {
  Generated made;
  for (const ClassResult& result : generated_.classes) {
    const ModuleClass target{module_of(result).id, result.name};
    if (!result.source.empty()) made.suites.push_back({target, result.source});
    made.calls.push_back({target, result.calls});
  }
  return made;
}

bool Offer::withdraw_failing(const std::vector<TestResult>& tests) {
  bool withdrew = false;
  for (ClassResult& result : generated_.classes) {
    for (const TestResult& test : tests) {
      const bool is_its = test.generated_for == result.name && test.module == module_of(result).id;
      if (result.source.empty() || !is_its || !(test.failed() || test.flaky)) continue;
      if (is_users_test(result.source, test.name)) {
        targets_.warnings.push_back(fmt::format("{} in {} fails. It is yours, so joulegate cannot mend it.",
                                                test.name, test.test_class));
        continue;
      }
      withdraw(result, ClassStatus::Failed,
               fmt::format("its new suite fails under the project's test settings: {}", test.message));
      withdrew = true;
    }
  }
  return withdrew;
}

std::vector<FileEdit> Offer::edits(const fs::path& repository_root) const {
  std::vector<FileEdit> edits = targets_.removals;
  for (const ClassResult& result : generated_.classes) {
    if (result.source.empty() && !result.removes_suite) continue;
    const fs::path file = suite_file(module_of(result), result.name);
    const std::optional<std::string>& stored = target_of(result).existing_suite;
    FileEdit edit{file.lexically_relative(repository_root), stored,
                  (stored ? "" : targets_.licences.at(file)) + result.source};
    if (result.removes_suite) edit.new_content.reset();
    if (edit.old_content != edit.new_content) edits.push_back(std::move(edit));
  }
  std::ranges::sort(edits, {}, &FileEdit::path);
  return edits;
}

GenerationResult Offer::result() const {
  GenerationResult all = generated_;
  all.classes.insert(all.classes.end(), targets_.skipped.begin(), targets_.skipped.end());
  all.warnings.insert(all.warnings.end(), targets_.warnings.begin(), targets_.warnings.end());
  for (const ClassResult& result : generated_.classes) {
    if (target_of(result).existing_suite_fails && result.source.empty() && !result.removes_suite)
      all.warnings.push_back(fmt::format("The suite of {} still fails: {}.", result.name, result.reason));
  }
  std::ranges::stable_sort(all.classes, {}, &ClassResult::name);
  return all;
}

}  // namespace joulegate::suites

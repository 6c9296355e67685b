#include "suites/offer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "suites/failing_tests.hpp"
#include "suites/replacing.hpp"

namespace joulegate::suites {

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

std::vector<NewSuite> Offer::suites() const {
  std::vector<NewSuite> all;
  for (const ClassResult& result : generated_.classes) {
    if (!result.source.empty())
      all.push_back({{module_of(result).id, result.name}, result.source, result.compiled});
  }
  return all;
}

std::vector<ClassSeeds> Offer::cost_seeds() const {
  std::vector<ClassSeeds> all;
  all.reserve(generated_.classes.size());
  for (const ClassResult& result : generated_.classes)
    all.push_back({{module_of(result).id, result.name}, result.cost_seeds});
  return all;
}

bool Offer::drop_failing(const std::vector<TestResult>& tests, bool is_last_round) {
  bool has_changed = false;
  for (ClassResult& result : generated_.classes) {
    if (result.source.empty()) continue;
    std::vector<Failure> failures;
    for (const TestResult& test : tests) {
      const bool is_its = test.generated_for == result.name && test.module == module_of(result).id;
      if (!is_its || !(test.failed() || test.flaky)) continue;
      failures.push_back({test.name, test.message});
      if (is_users_test(result.source, test.name))
        targets_.warnings.push_back(fmt::format("{} in {} fails. It is yours, so joulegate cannot mend it.",
                                                test.name, test.test_class));
    }
    has_changed |= drop_failing_tests(result, target_of(result), targets_.groups.at(result.group).framework,
                                      failures, is_last_round);
  }
  return has_changed;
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

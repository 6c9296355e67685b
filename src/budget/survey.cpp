#include "budget/survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "budget/size.hpp"
#include "bytecode/attributes.hpp"
#include "bytecode/class_path.hpp"
#include "change/family_diff.hpp"
#include "generator/junit/draft.hpp"
#include "generator/junit/suite_file.hpp"

namespace joulegate::budget {
namespace {

void settle(Subject& subject, ClassStatus status, std::string reason) {
  subject.result.status = status;
  subject.result.reason = std::move(reason);
}

void consider_existing_suite(Subject& subject, const std::string& source) {
  if (!is_generated_suite(source)) {
    return settle(subject, ClassStatus::Skipped, "a file that joulegate did not write has its suite's name");
  }
  try {
    const generator::SuiteFile suite = generator::read_suite(source);
    const bool needs_mending = suite.text() != source;
    const bool is_for_this_code = suite.fingerprint() == subject.fingerprint ||
                                  suite.fingerprint() == subject.fingerprint.substr(0, change::code_digits);
    if (!is_for_this_code || needs_mending || subject.target->existing_suite_fails) return;
    subject.fingerprint = suite.fingerprint();  // so that a search that adds nothing leaves the file as it is
    subject.is_up_to_date = true;
    if (!subject.target->searches_on)
      settle(subject, ClassStatus::Unchanged, "its suite was made for this bytecode");
    subject.result.tests =
        static_cast<int>(std::ranges::count(suite.members, true, &generator::SuiteMember::is_generated));
  } catch (const bytecode::FormatError& error) {
    settle(subject, ClassStatus::Failed, fmt::format("its suite cannot be read: {}", error.what()));
  }
}

change::Family family_of(const std::string& name, bytecode::ClassPath& classes) {
  change::Family family{.name = name};
  if (const bytecode::ClassFile* file = classes.find(name)) {
    for (const bytecode::ClassFile* member : classes.with_nested(*file))
      family.classes.emplace(member->name, *member);
  }
  return family;
}

void examine(Subject& subject, bytecode::ClassPath& classes, bytecode::ClassPath* base) {
  const bytecode::ClassFile* file = classes.find(bytecode::slashed(subject.target->name));
  if (file == nullptr) return settle(subject, ClassStatus::Failed, "it is not on the class path");
  if (const std::string outer = bytecode::enclosing_class(*file); !outer.empty()) {
    return settle(
        subject, ClassStatus::Failed,
        fmt::format("it is nested, and the suite of {} covers it; name that class", bytecode::dotted(outer)));
  }
  const change::Family family = family_of(file->name, classes);
  subject.changed_methods = subject.target->changed_methods;
  if (base != nullptr && subject.changed_methods.empty()) {
    subject.changed_methods =
        change::diff_families(family_of(file->name, *base), family).value_or(std::vector<MethodChange>{});
  }
  for (const auto& [name, member] : family.classes)
    add_size(member, subject.changed_methods, subject.target->covered_lines, subject.share);
  subject.fingerprint = change::fingerprint(family);
  if (subject.target->existing_suite) consider_existing_suite(subject, *subject.target->existing_suite);
  if (subject.share.complexity > 0 || !subject.needs_search()) return;
  settle(subject, ClassStatus::Skipped, has_no_code);
  drop_stored_tests(subject, {});
}

}  // namespace

void drop_stored_tests(Subject& subject, std::vector<Repair> repairs, generator::Draft draft) {
  const std::optional<std::string>& stored = subject.target->existing_suite;
  if (!stored) return;
  ClassResult& result = subject.result;
  const generator::SuiteFile suite = generator::read_suite(*stored);
  for (const generator::SuiteMember& member : suite.members) {
    if (member.is_generated && std::ranges::count(repairs, member.name, &Repair::test) == 0)
      repairs.push_back({member.name, "", "passes", "has nothing left to test"});
  }
  result.repairs = std::move(repairs);
  result.removes_suite = !suite.is_edited();
  result.status = result.removes_suite ? ClassStatus::Skipped : ClassStatus::Refreshed;
  if (result.removes_suite) return;
  // The user's tests may need the set-up.
  if (std::ranges::none_of(suite.members, &generator::SuiteMember::is_fixture)) draft = {};
  draft.class_name = result.name;
  draft.stored = *stored;
  draft.tests.clear();
  result.source = generator::assemble(draft, subject.framework, subject.fingerprint).text;
}

std::vector<Subject> survey(const std::vector<TargetGroup>& groups, const bytecode::JarIndex& jars) {
  std::vector<Subject> subjects;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    bytecode::ClassPath classes(groups[group].class_path, {}, jars);
    // Opening the base's jars is needless where the changed methods are known.
    const bool needs_base = std::ranges::any_of(
        groups[group].classes, [](const TargetClass& target) { return target.changed_methods.empty(); });
    std::optional<bytecode::ClassPath> base;
    if (needs_base && !groups[group].base_class_path.empty())
      base.emplace(groups[group].base_class_path, fs::path(), jars);
    for (const TargetClass& target : groups[group].classes) {
      Subject& subject = subjects.emplace_back(
          Subject{&target, groups[group].framework, {target.name}, "", {target.name, group}});
      try {
        examine(subject, classes, base ? &*base : nullptr);
      } catch (const bytecode::FormatError& error) {
        settle(subject, ClassStatus::Failed, error.what());
      }
    }
  }
  return subjects;
}

}  // namespace joulegate::budget

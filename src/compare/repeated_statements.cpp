#include "compare/repeated_statements.hpp"

#include <algorithm>
#include <numeric>

#include "change/edits.hpp"
#include "config/scopes.hpp"
#include "support/text.hpp"

namespace joulegate::compare {
namespace {

using testrun::Frame;
using testrun::Repetition;

constexpr int least_in_a_row = 3;  // one line may hold two calls

// Its verb and its first table, which stay when a change adds a column or a condition.
std::string kind_of(std::string statement) {
  std::ranges::transform(statement, statement.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  const std::vector<std::string> words = split(replace_all(statement, "(", " "), ' ');
  const auto before_table = std::ranges::find_if(
      words, [](const std::string& word) { return word == "from" || word == "into" || word == "update"; });
  return words.end() - before_table < 2 ? statement : words.front() + " " + *std::next(before_table);
}

int all_repeats(const testrun::TestCounts& counts) {
  return std::accumulate(counts.repetitions.begin(), counts.repetitions.end(), 0,
                         [](int sum, const Repetition& each) { return sum + each.repeats; });
}

bool is_in_tests(const Frame& frame, const CountedTests& counted) {
  return counted.test_classes.contains(outermost_class(class_of_method(frame.method)));
}

bool is_in_jdk(const Frame& frame) { return frame.method.starts_with("java."); }

// As in items.forEach(service::save), where no code of the test runs between the calls.
bool is_loop_of_test(const Repetition& repetition, const CountedTests& counted) {
  return std::ranges::adjacent_find(repetition.frames, [&](const Frame& callee, const Frame& caller) {
           return is_in_jdk(callee) && is_in_tests(caller, counted);
         }) != repetition.frames.end();
}

// The innermost changed method, else the innermost one of the main code, else the test.
Frame guilty_frame(const Repetition& repetition, const CountedTests& counted) {
  const std::vector<Frame>& frames = repetition.frames;
  auto found = std::ranges::find_if(
      frames, [&](const Frame& each) { return counted.changed_methods.contains(each.method); });
  if (found == frames.end())
    found = std::ranges::find_if(
        frames, [&](const Frame& each) { return !is_in_jdk(each) && !is_in_tests(each, counted); });
  return found != frames.end() ? *found : frames.empty() ? Frame{} : frames.front();
}

// More rows make an old loop longer, and moving a loop gives it another place. Neither is new.
bool is_new(const Repetition& repetition, const CountedTest& test, const CountedTests& counted) {
  const auto is_same = [&](const Repetition& old) {
    return kind_of(old.statement) == kind_of(repetition.statement) &&
           guilty_frame(old, counted).method == guilty_frame(repetition, counted).method;
  };
  // With new sample data, an old loop may have its first chance to repeat.
  if (counted.resources_differ && !counted.changed_methods.contains(guilty_frame(repetition, counted).method))
    return false;
  return repetition.longest >= least_in_a_row && !is_loop_of_test(repetition, counted) &&
         std::ranges::none_of(test.base.repetitions, is_same) &&
         all_repeats(test.head) - all_repeats(test.base) >= least_in_a_row - 1 &&
         test.head.work.statements > test.base.work.statements;
}

bool is_accepted(const RepeatedStatement& found, const Limits& limits) {
  return std::ranges::any_of(limits.accepted, [&](const Acceptance& entry) {
    return config::is_accepted_by(entry, found.scope) ||
           config::names_class(entry.scope, outermost_class(class_of_method(found.method)));
  });
}

}  // namespace

std::vector<RepeatedStatement> find_repeated_statements(const CountedTests& counted, const Workload& workload,
                                                        const Limits& limits) {
  std::vector<RepeatedStatement> all;
  for (const CountedTest& test : counted.tests) {
    for (const Repetition& repetition : test.head.repetitions) {
      if (!test.may_differ || !is_new(repetition, test, counted)) continue;
      const Frame frame = guilty_frame(repetition, counted);
      RepeatedStatement& found = all.emplace_back(
          RepeatedStatement{.statement = repetition.statement,
                            .method = frame.method,
                            .line = std::max(frame.line, 0),
                            .times = repetition.longest,
                            .test = test.name.text(),
                            .base_statements = test.base.work.statements,
                            .head_statements = test.head.work.statements,
                            .scope = workload.scopes.at(test.name.root),
                            .base_cpu_seconds = test.base.cpu_seconds,
                            .work_ratio = test.head_work.units() / std::max(test.base.work.units(), 1.0)});
      found.is_accepted = is_accepted(found, limits);
    }
  }
  std::ranges::stable_sort(all, std::greater{}, [](const RepeatedStatement& each) {
    return std::pair(!each.is_accepted, each.times);
  });
  std::set<std::pair<std::string, std::string>> told;
  std::erase_if(
      all, [&](const RepeatedStatement& each) { return !told.emplace(each.statement, each.method).second; });
  return all;
}

}  // namespace joulegate::compare

#include "generator/suite/review.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "generator/junit/call_patterns.hpp"
#include "generator/junit/checksum.hpp"
#include "generator/junit/names.hpp"
#include "generator/junit/snippets.hpp"
#include "generator/junit/test_reader.hpp"
#include "generator/junit/unmarked_tests.hpp"
#include "generator/suite/checks.hpp"
#include "generator/suite/selection.hpp"
#include "generator/suite/wording.hpp"
#include "javasource/literals.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

using Kind = Value::Kind;

bool are_near(const Value& expected, const Value& seen) {
  const double tolerance = std::stod(javasource::tolerance_literal(expected.sort, expected.items));
  return std::ranges::equal(expected.items, seen.items, [&](std::int64_t a, std::int64_t b) {
    return a == b || std::abs(std::bit_cast<double>(a) - std::bit_cast<double>(b)) <= tolerance;
  });
}

// What cannot be observed here is left to validation.
bool satisfies(const Value& seen, const Value& expected) {
  if (seen.kind == Kind::Unknown) return true;
  if (expected.kind == Kind::Object) return seen.kind != Kind::Null;
  if (expected.kind == Kind::ManyObjects) {
    const bool is_counted = seen.kind == Kind::ManyObjects || seen.kind == Kind::ManyNumbers;
    if (seen.kind == Kind::Array) return std::cmp_equal(seen.parts.size(), expected.items[0]);
    if (seen.kind == Kind::Numbers) return std::cmp_equal(seen.items.size(), expected.items[0]);
    return is_counted ? seen.items[0] == expected.items[0] : seen.kind != Kind::Null;
  }
  if (expected.kind == Kind::Calls)
    return seen.kind != Kind::Calls || are_as_stated(seen.parts, expected.parts);
  // Two objects may be equal without being the same.
  const bool is_opaque = seen.kind == Kind::Receiver || seen.kind == Kind::Same || seen.kind == Kind::Object;
  if (is_opaque && expected.kind != Kind::Null && expected.kind != Kind::Same &&
      expected.kind != Kind::Receiver)
    return true;
  const bool is_boxed_by_compiler = seen.kind == Kind::Boxed && expected.kind == Kind::Number;
  if (seen.kind != expected.kind && !is_boxed_by_compiler) return false;
  if (seen.parts.size() != expected.parts.size() ||
      !std::ranges::equal(seen.parts, expected.parts, satisfies))
    return false;
  if (expected.kind == Kind::Class && seen.class_name != expected.class_name) return false;
  if (is_floating(expected.sort) && is_floating(seen.sort) && expected.kind != Kind::Boxed)
    return are_near(expected, seen);
  return seen.items == expected.items && seen.constant == expected.constant &&
         (expected.kind != Kind::Boxed || seen.sort == expected.sort);
}

bool still_answers(const Value& calls, const Value& stub) {
  const auto fits = [&](const Value& call) { return fits_pattern(call, stub.parts[0]); };
  return calls.kind != Kind::Calls || (!calls.parts.empty() && std::ranges::all_of(calls.parts, fits));
}

// The tested call, and the getter that looks at its effect.
std::string observation_text(const Test& test, const Check& check, Operations& operations) {
  const std::vector<std::string> lines = split(snippet_text(test, check, operations), '\n');
  return lines.size() < 2 ? join(lines, "") : lines[lines.size() - 2] + " " + lines.back();
}

struct Mismatch {
  int statement = 0;
  std::string was;
  std::string now;
  Check check;
};

std::optional<Mismatch> first_mismatch(const RecordedTest& stored, const Observation& seen,
                                       bytecode::ClassPath& classes) {
  const int last = length(stored.test) - 1;
  const int thrower = seen.ending == Ending::Threw ? seen.executed - 1 : seen.executed;
  std::string expected_there = "completes";
  for (std::size_t i = 0; i < stored.assertions.size(); ++i) {
    const auto& [check, value, by_hash] = stored.assertions[i];
    if (check.subject == thrower && check.path.empty()) expected_there = value_text(value);
    const bool is_stub = check.is_of_stub(stored.test);
    if (is_stub ? !still_answers(seen.values[i], value) : !satisfies(seen.values[i], value))
      return Mismatch{check.subject, value_text(value), value_text(seen.values[i]), check};
  }
  const std::string was =
      thrower >= last && stored.exception != nullptr ? throws_text(stored.exception->name) : expected_there;
  if (seen.ending == Ending::NoReceiver) return Mismatch{thrower, was, "is called on null"};
  if (seen.ending == Ending::Returned)
    return stored.exception != nullptr ? std::optional(Mismatch{last, was, "completes"}) : std::nullopt;
  if (thrower < last || stored.exception == nullptr ||
      !classes.inherits(seen.exception, stored.exception->name)) {
    return Mismatch{thrower, was, throws_text(seen.exception)};
  }
  const Items message(seen.message.begin(), seen.message.end());
  if (stored.message.empty() || stored.message == message) return std::nullopt;
  return Mismatch{last, "the message " + javasource::string_literal(stored.message),
                  javasource::string_literal(message)};
}

void add_nested_constants(const bytecode::ClassFile& owner, bytecode::ClassPath& classes,
                          std::set<std::string>& words) {
  for (const bytecode::ClassFile* file : classes.with_nested(owner)) {
    for (const bytecode::Member& field : file->fields) {
      if (field.has(bytecode::access::Enum)) words.insert(lower_first(camel_case(field.name)));
    }
  }
}

bool is_named_from(const SuiteMember& member, const Test& test, bytecode::ClassPath& classes) {
  std::set<std::string> words;
  for (const Statement& statement : test) {
    if (!statement.is_call()) continue;
    const Operation& operation = *statement.operation;
    words.insert(lower_first(camel_case(noun_for(statement.type))));
    if (!classes.is_in_jdk(operation.owner->name)) add_nested_constants(*operation.owner, classes, words);
    for (int i = 0; i < statement.input_count; ++i)
      words.insert(lower_first(camel_case(parameter_name(operation, i))));
  }
  return is_as_released(member.text,
                        [&](const std::string& word) { return words.contains(lower_first(word)); });
}

}  // namespace

std::optional<RecordedTest> resolved_test(const SuiteMember& member, Operations& operations,
                                          const std::vector<std::string>& imports) try {
  const std::optional<javasource::TestSyntax> syntax = javasource::parse_test(plain_form(member.text));
  return syntax ? std::optional(read_test(*syntax, operations, imports)) : std::nullopt;
} catch (const Unresolved&) {
  return std::nullopt;
}

std::set<std::string> disown_lookalikes(SuiteFile& suite, Operations& operations,
                                        const std::vector<fs::path>& base_class_path,
                                        const fs::path& java_home) {
  const std::vector<std::string> imports = suite.imports();
  std::vector<SuiteMember*> open;
  for (SuiteMember& member : suite.members) {
    if (member.lacks_checksum && !is_as_released(member.text, [](const std::string&) { return false; }))
      open.push_back(&member);
  }
  std::set<std::string> names;
  const auto judge_by = [&](Operations& version) {
    std::erase_if(open, [&](const SuiteMember* member) {
      const std::optional<RecordedTest> recorded = resolved_test(*member, version, imports);
      const bool fits = recorded && is_named_from(*member, recorded->test, version.types().classes());
      if (recorded && !fits) names.insert(member->name);
      if (fits) names.erase(member->name);
      return fits;
    });
  };
  judge_by(operations);
  if (!open.empty() && !base_class_path.empty()) {
    bytecode::ClassPath classes(base_class_path, java_home);
    Types types(classes);
    Operations base(types, operations.package());
    judge_by(base);
  }
  for (SuiteMember* member : open) member->is_generated &= !names.contains(member->name);
  return names;
}

Review review_suite(const SuiteFile& suite, Operations& operations, Executor& executor) {
  const std::vector<std::string> imports = suite.imports();
  Review review;
  for (const SuiteMember& member : suite.members) {
    if (!member.is_generated) continue;
    StoredTest& stored = review.tests.emplace_back(StoredTest{member.name});
    const std::optional<RecordedTest> read = resolved_test(member, operations, imports);
    if (!read) continue;  // the compiler has the last word
    const RecordedTest& recorded = *read;
    stored.checks = checks_of(recorded.assertions);
    const Observation seen = executor.observe(recorded.test, stored.checks, first_run_fuel);
    if (seen.ending > Ending::NoReceiver) continue;
    std::optional<Mismatch> mismatch = first_mismatch(recorded, seen, operations.types().classes());
    stored.entry = {{recorded.test.begin(), recorded.test.begin() + seen.executed}, 0, seen.cost};
    if (!mismatch) continue;
    stored.holds = false;
    const Statement& last = recorded.test.back();
    if (seen.ending == Ending::Returned && recorded.exception != nullptr && !last.type->is_void()) {
      const Value value =
          executor.observe(recorded.test, {{length(recorded.test) - 1}}, first_run_fuel).values[0];
      if (is_repeatable(value)) mismatch->now = value_text(value);
    }
    std::erase_if(stored.checks, [&](const Check& check) { return check.subject >= seen.executed; });
    const std::string call = mismatch->check.path.empty()
                                 ? call_text(recorded.test, mismatch->statement, operations)
                                 : observation_text(recorded.test, mismatch->check, operations);
    review.repairs.push_back({member.name, call, mismatch->was, mismatch->now});
  }
  return review;
}

}  // namespace joulegate::generator

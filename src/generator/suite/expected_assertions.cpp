#include "generator/suite/expected_assertions.hpp"

#include <algorithm>

#include "generator/junit/call_patterns.hpp"
#include "generator/junit/value_syntax.hpp"
#include "generator/testcase/files.hpp"
#include "generator/testcase/roles.hpp"

namespace joulegate::generator {
namespace {

// More would bury what the test is about. A class with a fixture has more to tell than one of a library.
constexpr std::size_t most_of_a_result = 3, most_of_a_components_result = 8, most_of_an_argument = 8,
                      most_commands = 8, most_changes = 2, most_changes_by_a_component = 6,
                      most_ruled_out = 2, most_blanks = 3;

// What a new object holds before anyone fills it.
bool is_blank(const Value& value) {
  using enum Value::Kind;
  if (value.kind == Number || value.kind == Boxed) return value.items[0] == 0;
  return value.kind != Constant && value.kind != Class && value.kind != Same && value.items.empty() &&
         value.parts.empty();
}

bool is_text_of_object(const Check& check) {
  return !check.path.empty() && check.path.back()->member->name == "toString";
}

class Choice {
 public:
  Choice(const Test& test, const Survey& survey, Operations& operations)
      : result_(length(test) - 1), survey_(survey), operations_(operations) {}

  std::vector<std::size_t> chosen;

  // Returns how many it took.
  std::size_t take(std::size_t most, const auto& is_wanted) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < survey_.checks.size() && count < most; ++i) {
      const Value& value = survey_.seen.values[i];
      const auto says_it = [&](std::size_t earlier) { return earlier == i || implies(earlier, i); };
      if (!is_wanted(survey_.checks[i], value, i) || !says_something(value, operations_) ||
          std::ranges::any_of(chosen, says_it))
        continue;
      chosen.push_back(i);
      ++count;
    }
    return count;
  }

  // The filled parts of an object, or else its text or its blank parts. A component's test prefers those.
  void take_parts(std::size_t most, const auto& is_part) {
    const auto filled = [&](const Check& check, const Value& value, std::size_t) {
      return is_part(check) && !is_blank(value) && !is_text_of_object(check);
    };
    const auto text = [&](const Check& check, const Value&, std::size_t) {
      return is_part(check) && is_text_of_object(check);
    };
    const auto blank = [&](const Check& check, const Value&, std::size_t) {
      return is_part(check) && !is_text_of_object(check);
    };
    if (take(most, filled) > 0 || (!operations_.fields().empty() && take(most_blanks, blank) > 0)) return;
    if (take(1, text) == 0) take(1, blank);
  }

 private:
  // A map's keys tell its size, a file's lines that it exists, and one object may be reached in two ways.
  bool implies(std::size_t earlier, std::size_t later) const {
    const Check& known = survey_.checks[earlier];
    const Check& check = survey_.checks[later];
    if (known.path.empty() || check.path.empty()) return false;
    const std::string& said = known.path.back()->member->name;
    const std::string& name = check.path.back()->member->name;
    if (said == "keySet" && name == "size")
      return known.subject == check.subject && known.path.size() == check.path.size();
    const Value& value = survey_.seen.values[later];
    if (looks_at_disk(*known.path.back()) && name == "exists")
      return said == name ? survey_.seen.values[earlier] == value : !is_blank(value);
    const bool is_in_same_role = (known.interaction() == nullptr) == (check.interaction() == nullptr);
    return known.path.back() == check.path.back() && value.kind != Value::Kind::Calls &&
           check.path.back()->kind != Operation::Kind::Argument && survey_.seen.values[earlier] == value &&
           !is_blank(value) && is_in_same_role && !operations_.fields().empty() &&
           (known.interaction() != check.interaction() ||
            (known.subject == result_ && check.subject != result_));
  }

  int result_;
  const Survey& survey_;
  Operations& operations_;
};

}  // namespace

bool says_something(const Value& value, Operations& operations) {
  if (value.kind != Value::Kind::Calls) return is_writable(value, operations);
  return value.parts.empty() || !operations.toolkit().has_mockito || !group_calls(value.parts).empty();
}

std::vector<std::size_t> expected_assertions(const Test& test, const Survey& survey,
                                             const std::vector<Value>& before, Operations& operations) {
  const int last = length(test) - 1;
  const bool is_component = !operations.fixture().set_up.empty();
  Choice choice(test, survey, operations);
  const bool has_result = choice.take(1, [&](const Check& check, const Value&, std::size_t) {
    return check.subject == last && !check.is_at_end;
  }) > 0;
  if (!has_result)
    choice.take_parts(is_component ? most_of_a_components_result : most_of_a_result,
                      [&](const Check& check) { return check.subject == last && !check.path.empty(); });

  choice.take(most_commands, [&](const Check& check, const Value& value, std::size_t) {
    return value.kind == Value::Kind::Calls && !value.parts.empty() && !check.path.empty();
  });
  for (const Check& argument : survey.checks) {
    if (argument.path.empty() || argument.path.back()->kind != Operation::Kind::Argument) continue;
    choice.take_parts(most_of_an_argument, [&](const Check& check) {
      return check.subject == argument.subject &&
             std::ranges::mismatch(argument.path, check.path).in1 == argument.path.end();
    });
  }

  const auto has_changed = [&](const Check& check, const Value& value, std::size_t index) {
    return check.is_at_end && check.subject != last && check.interaction() == nullptr &&
           !check.is_of_stub(test) && before[index] != value &&
           (before[index].kind != Value::Kind::Unknown || check.subject == Check::no_subject ||
            (!check.path.empty() && reads_lines(*check.path.back())));
  };
  const bool is_only_effect =
      choice.chosen.empty() || survey.seen.values[choice.chosen[0]].kind == Value::Kind::Receiver;
  const std::size_t files =
      choice.take(most_changes, [&](const Check& check, const Value& value, std::size_t index) {
        const auto is_new = [&](std::size_t earlier) { return survey.seen.values[earlier] != value; };
        return has_changed(check, value, index) && !check.path.empty() && reads_lines(*check.path.back()) &&
               std::ranges::all_of(choice.chosen, is_new);
      });
  const std::size_t changes = choice.take(is_component ? most_changes_by_a_component : most_changes,
                                          [&](const Check& check, const Value& value, std::size_t index) {
                                            return has_changed(check, value, index) &&
                                                   !is_text_of_object(check) &&
                                                   (check.path.empty() || !reads_lines(*check.path.back()));
                                          });
  if (files + changes == 0 && is_only_effect) choice.take(1, has_changed);
  return choice.chosen;
}

std::vector<std::size_t> assertions_of_no_effect(const Test& test, const Survey& survey, const Usage& usage,
                                                 Operations& operations) {
  Choice choice(test, survey, operations);
  const Statement& last = test.back();
  const auto is_ruled_out = [&](const Check& check, const Value& value, std::size_t) {
    return value.kind == Value::Kind::Calls && !check.path.empty();
  };
  if (choice.take(most_ruled_out, is_ruled_out) > 0 || !last.is_call() || !last.operation->has_receiver ||
      !operations.fixture().set_up.empty())
    return choice.chosen;
  choice.take(1, [&](const Check& check, const Value&, std::size_t) {
    return check.subject == last.inputs()[0] && !check.path.empty() &&
           usage.reads_property(property_of(check.path[0]->member->name));
  });
  return choice.chosen;
}

}  // namespace joulegate::generator

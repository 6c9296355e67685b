#include "generator/junit/test_names.hpp"

#include <algorithm>

#include "generator/junit/expression_writer.hpp"
#include "generator/junit/names.hpp"
#include "generator/junit/phrases.hpp"
#include "generator/testcase/examples.hpp"
#include "generator/testcase/files.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

using StatementKind = Statement::Kind;

constexpr std::size_t most_conditions = 3;
constexpr std::size_t longest_key = 24;
constexpr std::size_t longest_name = 80;  // past it, a number tells twins apart better than more words
constexpr std::array<std::string_view, 9> outcome_verbs{"Returns",      "Throws",     "Leaves",
                                                        "Initializes",  "FillsArray", "KeepsEarlierResult",
                                                        "DoesNotThrow", "Calls",      "DoesNotCall"};

// All but the plain ones are worth saying even if the name is unique without them.
enum class Interest { Plain, Telling, Extreme };

struct Condition {
  std::string phrase;
  Interest interest = Interest::Plain;
};

Condition input_condition(const Test& test, const Statement& input, const std::string& role) {
  if (input.kind == StatementKind::Null) return {"Null" + role};
  if (input.kind == StatementKind::ClassLiteral)
    return {camel_case(noun_for(input.literal)) + "Class", Interest::Telling};
  if ((input.items && input.items->empty()) ||
      (input.kind == StatementKind::Array && input.input_count == 0)) {
    return {"Empty" + (role.empty() ? "Input" : role), Interest::Extreme};
  }
  if (input.kind == StatementKind::Number) {
    const char sort = input.type->sort();
    if (input.bits < 0) return {"Negative" + (role.empty() ? "Number" : role), Interest::Extreme};
    const std::string number = number_phrase(sort, input.bits);
    if (sort == 'C') return {number, number == "Letter" ? Interest::Plain : Interest::Telling};
    if (input.bits == 0 && sort != 'Z') return {"Zero" + role};
    if (number.empty()) return {is_floating(sort) ? "" : "Large" + (role.empty() ? "Number" : role)};
    return {role.empty() && std::isdigit(number[0]) != 0 ? "" : role + number};
  }
  if (input.kind == StatementKind::Text &&
      is_example_text(*input.items, role_of(test, static_cast<int>(&input - test.data()))))
    return {};
  if (input.kind == StatementKind::Text && input.items->size() > 2 && input.items->front() == '{' &&
      input.items->back() == '}')
    return {"Json"};
  if (input.kind == StatementKind::Text || (input.items && input.type->element()->sort() == 'C'))
    return {text_phrase(*input.items), Interest::Telling};
  const std::size_t size = input.items ? input.items->size() : input.input_count;
  if (!input.is_call() && size > 1) return {std::to_string(size) + camel_case(noun_for(input.type))};
  if (!input.is_call()) return {};
  if (input.operation->kind == Operation::Kind::GetStatic)
    return {camel_case(input.operation->member->name), Interest::Telling};
  if (unboxed_sort(input.type->name) != 0 && input.input_count == 1)
    return input_condition(test, test[input.inputs()[0]], role);
  const Statement& file = input.is(Operation::Kind::Method) ? test[input.inputs()[0]] : input;
  if (file.is_call() && file.operation->makes_file()) {
    const Statement& name = test[file.inputs()[0]];
    return name.items && *name.items == Items{'.'} ? Condition{"Folder", Interest::Telling} : Condition{};
  }
  if (!input.operation->uses_member() || is_immutable_in_jdk(input.type->name)) return {};
  if (input.input_count == 1 && test[input.inputs()[0]].kind == StatementKind::Number) return {};
  return {camel_case(simple_name(input.type->name))};
}

// The minimiser leaves null wherever an object does not matter, so a null is rarely the point of a test.
Interest interest_of_null(const RecordedTest& recorded, const Statement& call) {
  if (recorded.exception != nullptr && recorded.exception->is("java/lang/NullPointerException"))
    return Interest::Extreme;
  const auto is_null = [&](int input) { return recorded.test[input].kind == StatementKind::Null; };
  const bool stands_out =
      &call == &recorded.test.back() && std::ranges::count_if(call.inputs(), is_null) == 1;
  return stands_out ? Interest::Telling : Interest::Plain;
}

// "Null", "Empty", "False" or "Shipped"; empty for a value that says nothing by itself.
std::string state_phrase(const Test& test, const Statement& value) {
  if (value.kind == StatementKind::Null) return "Null";
  if (value.kind == StatementKind::Number)
    return value.type->sort() == 'Z' ? number_phrase('Z', value.bits)
           : value.bits == 0         ? "Zero"
           : value.bits < 0          ? "Negative"
                                     : "";
  if (value.items) return value.items->empty() ? "Empty" : "";
  if (!value.is_call()) return {};
  if (is_boxing(value)) return state_phrase(test, test[value.inputs()[0]]);
  if (value.is(Operation::Kind::GetStatic)) return camel_case(value.operation->member->name);
  const auto fills_it = [&](const Statement& other) {
    return other.is(Operation::Kind::Method) && &test[other.inputs()[0]] == &value;
  };
  const bool is_container = value.type->name.starts_with("java/util/") && !value.type->arguments.empty();
  return is_container && value.input_count == 0 && std::ranges::none_of(test, fills_it) ? "Empty" : "";
}

// What a test arranges in its mocks and in the objects that it passes, the latest first.
void add_arrangements(const Test& test, int receiver, std::vector<Condition>& conditions) {
  for (int i = tested_position(test) - 1; i >= 0; --i) {
    const Statement& call = test[i];
    if (call.is_call() && is_file_writer(call.operation->owner->name, call.operation->member->name)) {
      const Condition content = input_condition(test, test[call.inputs()[1]], "File");
      if (!content.phrase.empty()) conditions.push_back({"With" + content.phrase});
    }
    if (!call.is_call() || !call.operation->has_receiver || call.input_count < 2) continue;
    const std::string& member = call.operation->member->name;
    const std::string state = state_phrase(test, test[call.inputs()[1]]);
    const std::string property = camel_case(property_of(member));
    Condition condition;
    if (call.is(Operation::Kind::Stub) && call.operation->reply == Reply::Throw) {
      condition = {"When" + camel_case(member) + "Fails", Interest::Extreme};
    } else if (call.is(Operation::Kind::Stub)) {
      condition = {"When" + property + (state.empty() ? "HasResult" : "Is" + state),
                   state.empty() ? Interest::Plain : Interest::Telling};
    } else if (call.input_count == 3 && call.inputs()[0] != receiver &&
               test[call.inputs()[1]].kind == StatementKind::Text) {
      // An entry of a map, a header or a parameter.
      const Items& key = *test[call.inputs()[1]].items;
      const std::string word = camel_case(std::string(key.begin(), key.end()));
      const bool is_word = word.size() > 2 && word.size() < longest_key && std::ranges::max(key) <= '~';
      if (is_word) condition = {"With" + word, Interest::Telling};
    } else if (call.input_count == 2 && call.inputs()[0] != receiver &&
               (member.starts_with("set") || call.operation->through->name.ends_with("Builder"))) {
      condition = {"With" + property + state, state.empty() ? Interest::Plain : Interest::Telling};
    }
    if (!condition.phrase.empty() &&
        std::ranges::count(conditions, condition.phrase, &Condition::phrase) == 0)
      conditions.push_back(condition);
  }
}

std::vector<Condition> conditions_of(const RecordedTest& recorded) {
  const Test& test = recorded.test;
  const Statement& last = test[tested_position(test)];
  std::vector<Condition> conditions;
  const auto add_inputs = [&](const Statement& call, bool may_be_extreme) {
    for (int i = call.operation->has_receiver ? 1 : 0; i < call.input_count; ++i) {
      const Statement& input = test[call.inputs()[i]];
      Condition condition = input_condition(test, input, camel_case(parameter_name(*call.operation, i)));
      if (input.kind == StatementKind::Null) condition.interest = interest_of_null(recorded, call);
      if (!may_be_extreme) condition.interest = std::min(condition.interest, Interest::Telling);
      const std::string phrase = "With" + condition.phrase;
      if (!condition.phrase.empty() && std::ranges::count(conditions, phrase, &Condition::phrase) == 0)
        conditions.push_back({phrase, condition.interest});
    }
  };
  add_inputs(last, true);
  const int receiver = last.operation->has_receiver ? last.inputs()[0] : length(test) - 1;
  for (int i = tested_position(test) - 1; i > receiver; --i) {
    if (!test[i].is_call() || !test[i].operation->has_receiver || test[i].inputs()[0] != receiver) continue;
    if (std::ranges::count(last.inputs(), i) > 0) continue;
    const bool is_field = test[i].operation->kind == Operation::Kind::SetField;
    conditions.push_back({(is_field ? "AfterSetting" : "After") + camel_case(test[i].operation->member->name),
                          Interest::Telling});
    break;
  }
  add_arrangements(test, receiver, conditions);
  if (last.operation->has_receiver && test[receiver].is_call()) add_inputs(test[receiver], false);
  std::ranges::stable_sort(conditions, std::greater{}, &Condition::interest);
  return conditions;
}

// The first command that it verifies, or else the first that it rules out.
std::string outcome_among_mocks(const RecordedTest& recorded) {
  std::string outcome;
  for (const auto& [check, value, by_hash] : recorded.assertions) {
    if (value.kind != Value::Kind::Calls || check.path.empty()) continue;
    const std::string method = camel_case(check.path.back()->member->name);
    if (!value.parts.empty()) return "Calls" + method;
    if (outcome.empty()) outcome = "DoesNotCall" + method;
  }
  return outcome;
}

std::string outcome_of_observer(const RecordedTest& recorded, const Assertion& assertion) {
  if (assertion.check.subject + 1 != length(recorded.test) && looks_at_disk(*assertion.check.path.back()))
    return value_phrase(assertion.value) == "False" ? "LeavesNoFile" : "LeavesExpectedFile";
  if (assertion.check.path.back()->owner->name.ends_with("/MockFilterChain")) return "CallsFilterChain";
  if (reads_lines(*assertion.check.path.back())) return "ReturnsFile";
  const Statement& last = recorded.test.back();
  const Check& check = assertion.check;
  const auto first = std::ranges::find_if(check.path, &Operation::has_receiver);
  const std::string& observer = (*first)->member->name;
  const std::string phrase = first + 1 == check.path.end() ? value_phrase(assertion.value) : "";
  const bool is_new = last.operation->kind == Operation::Kind::Constructor;
  if (check.subject == length(recorded.test) - 1 && !is_new &&
      !(last.operation->has_receiver && last.operation->owner->name == last.type->name)) {
    const std::string noun = camel_case(noun_for(last.type));
    if (has_word(" join get getAsInt getAsLong getAsDouble ", observer) && !phrase.empty())
      return "Returns" + phrase;
    if (observer == "isPresent" && phrase == "False") return "ReturnsEmpty";
    if (observer == "get" || !observer.starts_with("get") || phrase.empty()) return "Returns" + noun;
    return observer == "getStatusCode" ? "Returns" + phrase
                                       : "Returns" + noun + "With" + camel_case(observer.substr(3)) + phrase;
  }
  if (observer.starts_with("is") && (phrase == "True" || phrase == "False"))
    return (phrase == "True" ? "LeavesIt" : "LeavesItNot") + camel_case(observer.substr(2));
  const std::string property = property_phrase(observer);
  if (is_new) return "Initializes" + property + (phrase.empty() ? "" : "To" + phrase);
  return phrase.empty() ? "LeavesExpected" + property : "Leaves" + property + phrase;
}

std::string outcome_of(const RecordedTest& recorded) {
  if (recorded.exception != nullptr) return "Throws" + exception_phrase(recorded.exception->name);
  for (const Assertion& assertion : recorded.assertions) {
    if (assertion.check.subject != length(recorded.test) - 1) continue;
    if (!assertion.check.path.empty()) return outcome_of_observer(recorded, assertion);
    const std::string phrase = value_phrase(assertion.value);
    if (!phrase.empty()) return "Returns" + phrase;
    if (const std::string view = view_phrase(assertion.value); !view.empty() && uses_fixture(recorded.test))
      return "Returns" + view;
    const auto constant = std::ranges::find(assertion.value.parts, Value::Kind::Constant, &Value::kind);
    if (assertion.value.kind == Value::Kind::Map && constant != assertion.value.parts.end())
      return "Returns" + value_phrase(*constant);
    const Type* type = recorded.test[tested_position(recorded.test)].type;
    return "Returns" + (type->is("java/lang/String") ? "Text" : camel_case(noun_for(type)));
  }
  std::string among_mocks = outcome_among_mocks(recorded);
  if (among_mocks.starts_with("Calls")) return among_mocks;
  for (const Assertion& assertion : recorded.assertions) {
    const Check& check = assertion.check;
    if (check.interaction() != nullptr || check.is_of_stub(recorded.test)) continue;
    if (!check.path.empty() && !check.path.back()->inputs.empty())
      return outcome_of_observer(recorded, assertion);
    if (!check.is_at_end) return "KeepsEarlierResult";
    const Type* type = check.type_in(recorded.test);
    return type->is_array() ? "FillsArray" : "LeavesExpected" + camel_case(noun_for(type));
  }
  return among_mocks.empty() ? "DoesNotThrow" : among_mocks;
}

std::size_t outcome_start(const std::string& name) {
  std::size_t start = std::string::npos;
  for (const std::string_view verb : outcome_verbs) start = std::min(start, name.find(verb));
  return start;
}

struct Parts {
  std::string call;
  std::vector<Condition> conditions;
  std::string outcome;
  std::size_t used = 0;

  std::string name() const {
    std::string text = call;
    for (std::size_t i = 0; i < used; ++i) {
      const std::string& phrase = conditions[i].phrase;
      const bool continues =
          i > 0 && phrase.starts_with('W') && conditions[i - 1].phrase.starts_with(phrase.substr(0, 4));
      text += continues ? "And" + phrase.substr(4) : phrase;
    }
    const bool is_too_long = text.size() + outcome.size() > longest_name && outcome.starts_with("Returns");
    return text + (is_too_long ? outcome.substr(0, outcome.find("With")) : outcome);
  }
};

Parts parts_of(const RecordedTest& recorded) {
  const Statement& last = recorded.test[tested_position(recorded.test)];
  if (!last.is_call()) return {"valueDoesNotThrow"};
  Parts parts{call_phrase(last.operation->member->name, last.type->name), conditions_of(recorded),
              outcome_of(recorded)};
  parts.used = !parts.conditions.empty() && (parts.conditions[0].interest != Interest::Plain ||
                                             (recorded.exception != nullptr && !uses_fixture(recorded.test)))
                   ? 1
                   : 0;
  return parts;
}

// Gives each of the tests that share a name one more condition, which not all of them have.
void tell_apart(const std::vector<Parts*>& twins) {
  std::map<std::string, std::size_t> holders;
  for (const Parts* parts : twins) {
    for (const Condition& condition : parts->conditions) ++holders[condition.phrase];
  }
  for (Parts* parts : twins) {
    const auto unused = parts->conditions.begin() + static_cast<std::ptrdiff_t>(parts->used);
    const auto next = std::find_if(unused, parts->conditions.end(), [&](const Condition& condition) {
      return (twins.size() == 1 || holders[condition.phrase] < twins.size()) &&
             parts->name().size() + condition.phrase.size() <= longest_name;
    });
    if (next == parts->conditions.end() || parts->used == most_conditions) continue;
    std::rotate(unused, next, next + 1);
    ++parts->used;
  }
}

}  // namespace

std::string call_phrase(const std::string& member, const std::string& class_name) {
  const std::string call =
      member == "<init>" ? "new" + camel_case(simple_name(class_name)) : lower_first(camel_case(member));
  return call.empty() || std::isdigit(static_cast<unsigned char>(call[0])) != 0 ? "call" + call : call;
}

bool is_generated_name(const std::string& name, const std::string& call) {
  if (!name.starts_with(call)) return false;
  const std::string rest = name.substr(call.size());
  return outcome_start(rest) != std::string::npos && tested_call(rest).empty();
}

std::string tested_call(const std::string& name) {
  return name.substr(
      0, std::min({outcome_start(name), name.find("With"), name.find("When"), name.find("After")}));
}

std::string without_outcome(const std::string& name) {
  const std::size_t start = outcome_start(name);
  const bool still_holds = start == std::string::npos || name.compare(start, 6, "Throws") == 0;
  return still_holds ? name : name.substr(0, start) + "DoesNotThrow";
}

std::vector<std::string> name_tests(const std::vector<const RecordedTest*>& tests,
                                    const std::set<std::string>& taken) {
  std::vector<Parts> all;
  all.reserve(tests.size());
  for (const RecordedTest* recorded : tests) all.push_back(parts_of(*recorded));
  for (std::size_t round = 0; round < most_conditions; ++round) {
    std::map<std::string, std::vector<Parts*>> by_name;
    for (Parts& parts : all) by_name[parts.name()].push_back(&parts);
    for (const auto& [name, twins] : by_name) {
      if (twins.size() > 1 || taken.contains(name)) tell_apart(twins);
    }
  }
  UniqueNames unique;
  for (const std::string& name : taken) unique.take(name);
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Parts& parts : all) names.push_back(unique.take(parts.name()));
  return names;
}

}  // namespace joulegate::generator

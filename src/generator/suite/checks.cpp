#include "generator/suite/checks.hpp"

#include <algorithm>

#include "generator/junit/value_syntax.hpp"
#include "generator/testcase/files.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

constexpr std::size_t most_checks = 110;
constexpr std::size_t longest_path = 4;
constexpr int most_elements_looked_at = 3;

bool is_worth_asserting(const Statement& statement, Catalog& catalog) {
  if (statement.type->is_void() ||
      (!statement.is(Operation::Kind::Method) && !statement.is(Operation::Kind::StaticMethod)))
    return false;
  // Behind an interface of the JDK there may be code under test.
  const Operation& operation = *statement.operation;
  return !catalog.types().classes().is_in_jdk(operation.owner->name) ||
         operation.member->has(bytecode::access::Abstract);
}

bool is_scalar(const Type* type) {
  return type->is_primitive() || type->is("java/lang/String") || unboxed_sort(type->name) != 0;
}

void add_checks_of_mocks(const Test& test, Catalog& catalog, std::vector<Check>& checks) {
  const Usage& usage = catalog.usage_of(test);
  for (const Operation* field : catalog.operations().fields()) {
    if (field->result->name.ends_with("/SecurityContext"))
      checks.push_back({Check::no_subject, {field}, true});
    if (!field->fixture->set_up[field->index].is_mock()) continue;
    for (const Operation* calls : catalog.mocks().commands(field->result, usage))
      checks.push_back({Check::no_subject, {field, calls}, true});
  }
  for (int i = 0; i < length(test); ++i) {
    if (test[i].is(Operation::Kind::Stub)) checks.push_back({i, {}, true});
    if (!test[i].is(Operation::Kind::Mock)) continue;
    for (const Operation* calls : catalog.mocks().commands(test[i].type, usage))
      checks.push_back({i, {calls}, true});
  }
}

std::vector<Check> first_checks(const Test& test, Catalog& catalog) {
  std::vector<Check> checks;
  for (int i = length(test) - 1; i >= 0; --i) {
    if (is_worth_asserting(test[i], catalog)) checks.push_back({i});
  }
  const auto add_subject = [&](int position) {
    const Statement& statement = test[position];
    const Check check{position, {}, true};
    const bool is_own_object =
        statement.is_call() && !statement.is(Operation::Kind::GetStatic) && !statement.is_mock();
    if ((is_own_object || (statement.type->is_array() && statement.kind != Statement::Kind::Null)) &&
        !is_scalar(statement.type) && std::ranges::count(checks, check) == 0)
      checks.push_back(check);
  };
  add_subject(length(test) - 1);
  add_checks_of_mocks(test, catalog, checks);
  for (int i = length(test) - 1; i >= 0; --i) {
    if (!test[i].is_call()) continue;
    add_subject(i);
    for (const int input : test[i].inputs()) add_subject(input);
  }
  return checks;
}

class Expander {
 public:
  Expander(const Test& test, Catalog& catalog)
      : test_(test), catalog_(catalog), operations_(catalog.operations()) {}

  void operator()(const Check& check, const Value& value, std::vector<Check>& all) const {
    const auto add = [&](Check longer, const Operation* step) {
      longer.path.push_back(step);
      if (step != nullptr && all.size() < most_checks) all.push_back(std::move(longer));
    };
    if (value.kind == Value::Kind::Unknown || check.is_of_stub(test_)) return;
    Check shorter = check;
    if (!shorter.path.empty()) shorter.path.pop_back();
    if (value.kind == Value::Kind::Calls) {
      for (const Operation* argument : arguments_to_look_at(*check.path.back()->method, value))
        add(shorter, argument);
    } else if (value.kind == Value::Kind::Set && !check.path.empty() &&
               check.path.back()->member->name == "keySet") {
      for (const Value& key : value.parts) {
        if (key.kind == Value::Kind::Text && std::ranges::all_of(key.items, [](std::int64_t letter) {
              return letter >= ' ' && letter <= '~';
            }))
          add(shorter,
              operations_.element(shorter.type_in(test_), std::string(key.items.begin(), key.items.end())));
      }
    } else if (!is_writable(value, operations_) &&
               std::ranges::count_if(check.path, &Operation::has_receiver) < std::ptrdiff_t{longest_path}) {
      for (const Operation* observer : observers_for(check, value)) add(check, observer);
    }
  }

 private:
  // Mockito states the plain ones in the verification itself.
  OperationList arguments_to_look_at(const Operation& method, const Value& calls) const {
    OperationList found;
    if (calls.parts.size() != 1) return found;
    const std::vector<Value>& given = calls.parts[0].parts;
    const std::size_t fixed = method.inputs.size() - (method.member->has(bytecode::access::Varargs) ? 2 : 1);
    for (std::size_t i = 0; i < std::min(given.size(), fixed); ++i) {
      if (!operations_.toolkit().has_mockito || !is_writable(given[i], operations_))
        found.push_back(operations_.argument_of(method, static_cast<int>(i)));
    }
    return found;
  }

  // A component's test looks one step into an object that a library made for it, and no further.
  bool is_inside_a_library(const Check& check) const {
    if (catalog_.wiring().constructor == nullptr || check.path.empty()) return false;
    const Operation& last = *check.path.back();
    const auto is_foreign = [&](const std::string& name) {
      return !is_jdk_name(name) && !are_of_one_project(name, catalog_.family()[0]->name);
    };
    return last.uses_member() && is_foreign(last.owner->name) && last.result->is_class() &&
           is_foreign(last.result->name) && !catalog_.has_library_recipes(last.result);
  }

  // No way leads back and forth between a File and a Path, and a folder's entry is only read.
  OperationList observers_of_file(const Check& check, const Type* type) const {
    OperationList found = observers_of_place(operations_, type);
    const Operation* last = check.path.empty() ? nullptr : check.path.back();
    if (last == nullptr || last->inputs.empty() || !is_place(last->inputs[0])) return found;
    std::erase_if(found, [&](const Operation* observer) {
      if (last->kind == Operation::Kind::Element) return !reads_lines(*observer);
      return is_place(observer->result) && observer->kind != Operation::Kind::Element;
    });
    return found;
  }

  OperationList observers_for(const Check& check, const Value& value) const {
    const Type* type = check.type_in(test_);
    if (!type->is_class() || is_inside_a_library(check) ||
        value.class_name.find("JoulegateStandIn") != std::string::npos)
      return {};
    if (is_place(type)) return observers_of_file(check, type);
    OperationList found = catalog_.observers(type);
    std::erase_if(found, [&](const Operation* observer) {
      return observer->result == type || std::ranges::count(check.path, observer) > 0;
    });
    const int elements = value.kind == Value::Kind::List ? static_cast<int>(value.parts.size()) : 2;
    for (int i = 0; i < std::min(elements, most_elements_looked_at); ++i)
      found.push_back(operations_.element(type, i));
    if (const Operation* consumer = catalog_.consumer(type)) found.push_back(consumer);
    // Which class the code chose for a general type says something, and so may that class's own text.
    const Type* actual = catalog_.types().named(value.class_name);
    const bool is_chosen = value.kind == Value::Kind::Object && !value.class_name.empty() &&
                           actual != type->erased && !is_jdk_name(value.class_name);
    const bool is_of_interest = catalog_.wiring().constructor == nullptr ||
                                (are_of_one_project(value.class_name, catalog_.family()[0]->name) &&
                                 (check.interaction() == nullptr || type != catalog_.types().object()));
    if (is_chosen && is_of_interest && operations_.can_name(actual))
      found.push_back(operations_.call("java/lang/Object", "getClass", "()"));
    const auto is_text = [](const Operation* observer) {
      return observer != nullptr && observer->member->name == "toString";
    };
    if (is_chosen && std::ranges::none_of(found, is_text) &&
        std::ranges::any_of(catalog_.observers(actual), is_text))
      found.push_back(operations_.call("java/lang/Object", "toString", "()"));
    return found;
  }

  const Test& test_;
  Catalog& catalog_;
  Operations& operations_;
};

bool has_identity_hash(const Items& text) {
  const auto is_hex = [](std::int64_t letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'f');
  };
  for (auto at = text.begin(); text.end() - at > 5; ++at) {
    if (*at == '@' && std::all_of(at + 1, at + 6, is_hex)) return true;
  }
  return !std::ranges::search(text, std::string_view("JoulegateStandIn")).empty();
}

}  // namespace

Survey survey_of(const Test& test, Catalog& catalog, Executor& executor, int fuel) {
  Survey survey{first_checks(test, catalog)};
  survey.seen = executor.explore(test, survey.checks, fuel, Expander(test, catalog));
  return survey;
}

bool is_repeatable(const Value& value) {
  return value.kind != Value::Kind::Unknown &&
         (value.kind != Value::Kind::Text || !has_identity_hash(value.items)) &&
         std::ranges::all_of(value.parts, is_repeatable);
}

void blank_unsafe_parts(Value& value) {
  std::ranges::for_each(value.parts, blank_unsafe_parts);
  if (value.kind != Value::Kind::Text) return;
  const auto has = [&](std::string_view part) { return !std::ranges::search(value.items, part).empty(); };
  const bool quotes_the_jdk = has("java.") && has("Exception: ");
  // Mostly a NUL was read from the unwritten part of a buffer, which in a pool holds what others left there.
  if (quotes_the_jdk || has_identity_hash(value.items) || std::ranges::count(value.items, 0) > 0) value = {};
}

}  // namespace joulegate::generator

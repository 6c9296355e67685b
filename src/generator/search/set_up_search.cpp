#include "generator/search/set_up_search.hpp"

#include <algorithm>

#include "generator/search/completion.hpp"
#include "generator/testcase/examples.hpp"
#include "generator/testcase/roles.hpp"

namespace joulegate::generator {
namespace {

constexpr int set_up_attempts = 40;
constexpr int completions_of_set_up = 12;
constexpr int set_up_fuel = 1'000'000;
constexpr const char* security_holder = "org/springframework/security/core/context/SecurityContextHolder";
constexpr const char* request_holder = "org/springframework/web/context/request/RequestContextHolder";

bool asks_for_current_request(const Usage& usage) {
  return std::ranges::any_of(usage.calls, [](const CallSite& site) {
    return site.callee.owner == request_holder ||
           (site.callee.owner.ends_with("/ServletUriComponentsBuilder") &&
            site.callee.name.starts_with("fromCurrent"));
  });
}

// One attempt. The first ones are as plain as can be, and `is_adventurous` ones leave more to chance.
class SetUpBuilder {
 public:
  SetUpBuilder(Builder& builder, Random& random, bool is_adventurous)
      : builder_(builder),
        catalog_(builder.catalog()),
        operations_(catalog_.operations()),
        types_(catalog_.types()),
        random_(random),
        is_adventurous_(is_adventurous) {}

  Test test;
  std::vector<const Type*> missing;
  bool is_by_chance = false;

  void wire(const Wiring& wiring, bool initializes) {
    const int subject = call_with_dependencies(*wiring.constructor, no_value);
    for (const Operation* injection : wiring.injections) {
      if (length(test) < longest_set_up) call_with_dependencies(*injection, subject);
    }
    for (const Operation* initializer : initializes ? wiring.initializers : OperationList{})
      add_plain_call(cursor_, initializer, {subject});
  }

  void take(const Singleton& singleton) {
    add_plain_call(cursor_, singleton.reset, {add_plain_call(cursor_, singleton.getter)});
  }

  void take_security_context(bool logs_in) {
    const int context = add_plain_call(cursor_, operations_.call(security_holder, "getContext", "()"));
    if (context == no_value || !logs_in) return;
    const int user = add_plain_call(
        cursor_, operations_.mock(types_.named("org/springframework/security/core/Authentication")));
    add_plain_call(cursor_, operations_.call(test[context].type->name, "setAuthentication", "("),
                   {context, user});
  }

  void start_request() {
    const int request = add_plain_call(
        cursor_, operations_.call("org/springframework/mock/web/MockHttpServletRequest", "<init>", "()"));
    const int attributes = add_plain_call(
        cursor_,
        operations_.call("org/springframework/web/context/request/ServletRequestAttributes", "<init>", "(L"),
        {request});
    add_plain_call(cursor_,
                   operations_.call(request_holder, "setRequestAttributes",
                                    "(Lorg/springframework/web/context/request/RequestAttributes;)"),
                   {attributes});
  }

 private:
  int call_with_dependencies(const Operation& operation, int receiver) {
    std::vector<int> inputs;
    if (operation.has_receiver) inputs.push_back(receiver);
    while (inputs.size() < operation.inputs.size()) {
      const Type* type = operation.inputs[inputs.size()];
      int value = dependency(type, role_of(operation, static_cast<int>(inputs.size())));
      if (value == no_value && length(test) < max_statements) {
        missing.push_back(type);
        value = cursor_.add({.kind = Statement::Kind::Null, .type = type});
      }
      inputs.push_back(value);
    }
    return add_plain_call(cursor_, &operation, inputs);
  }

  int number(char sort, std::int64_t value) {
    const std::int64_t bits =
        is_floating(sort) ? std::bit_cast<std::int64_t>(static_cast<double>(value)) : value;
    return cursor_.add(
        {.kind = Statement::Kind::Number, .type = types_.primitive(sort), .bits = narrowed(sort, bits)});
  }

  int text(const std::string& value) { return cursor_.add(text_statement(types_.string(), value)); }

  int setting(const Type* type, const std::string& role) {
    if (type == types_.string()) return text(example_text(role, 0));
    const char sort = type->is_primitive() ? type->sort() : unboxed_sort(type->name);
    if (sort == 0) return no_value;
    const int value = number(sort, sort == 'Z'   ? 1
                                   : sort == 'C' ? 'a'
                                                 : example_number(role, 0).value_or(10));
    return type->is_primitive()
               ? value
               : add_plain_call(cursor_,
                                operations_.call(type->name, "valueOf", std::string("(") + sort + ")"),
                                {value});
  }

  int fixed_clock() {
    const Operation* instant = operations_.call("java/time/Instant", "ofEpochSecond", "(J)");
    const int now =
        add_plain_call(cursor_, instant, {number('J', example_number(*instant, 0, 0).value_or(0))});
    const bytecode::ClassFile* offset = types_.classes().try_find("java/time/ZoneOffset");
    const int zone =
        add_plain_call(cursor_, operations_.access(Operation::Kind::GetStatic, types_.named(offset->name),
                                                   {offset, offset->field("UTC")}));
    return add_plain_call(cursor_, operations_.call("java/time/Clock", "fixed", "("), {now, zone});
  }

  // With one collaborator in it, as a container would give.
  int container(const Type* type, const std::string& role) {
    if (!type->name.starts_with("java/util/") || type->arguments.empty()) return no_value;
    const Type* item = type->arguments.back();
    if (item->name == "+") item = item->element();
    if (!is_collaborator(types_.classes(), item) || catalog_.producers(type).empty()) return no_value;
    const int element = dependency(item, role);
    if (type->is("java/util/Optional"))
      return add_plain_call(cursor_, operations_.call(type->name, "of", "(", type), {element});
    const int made = catalog_.producers(type)[0]->inputs.empty()
                         ? add_plain_call(cursor_, catalog_.producers(type)[0])
                         : no_value;
    const OperationList& adders = catalog_.modifiers(made != no_value ? test[made].type : type);
    if (made == no_value || adders.empty()) return made;
    if (adders[0]->inputs.size() == 2) add_plain_call(cursor_, adders[0], {made, element});
    if (adders[0]->inputs.size() == 3 && adders[0]->inputs[1] == types_.string())
      add_plain_call(cursor_, adders[0], {made, text("key"), element});
    return made;
  }

  int dependency(const Type* type, const std::string& role) {
    if (length(test) + 8 > max_statements) return no_value;
    if (!is_adventurous_ || random_.chance(0.7)) {
      if (const int value = setting(type, role); value != no_value) return value;
    }
    if (type->is("java/time/Clock")) return fixed_clock();
    if (const int value = container(type, role); value != no_value) return value;
    const OperationList& producers = catalog_.producers(type);
    const auto needs_nothing = [](const Operation* producer) { return producer->inputs.empty(); };
    const auto mock = std::ranges::find(producers, Operation::Kind::Mock, &Operation::kind);
    const bool is_mocked = mock != producers.end() && is_collaborator(types_.classes(), type);
    const auto plainest = is_mocked ? producers.end() - 1 : std::ranges::find_if(producers, needs_nothing);
    if (plainest != producers.end() && (is_mocked || !is_adventurous_ || random_.chance(0.6)))
      return add_plain_call(cursor_, *plainest);
    is_by_chance = true;
    if (is_adventurous_ && !types_.classes().is_in_jdk(type->name) && random_.chance(0.5)) {
      if (const int value = add_plain_call(cursor_, operations_.mock(type)); value != no_value) return value;
    }
    return builder_.create(cursor_, type, 2);
  }

  Builder& builder_;
  Catalog& catalog_;
  Operations& operations_;
  Types& types_;
  Random& random_;
  bool is_adventurous_;
  Cursor cursor_{test};
};

// The subject, its mocks, its request, and the objects that it was given and a test may change.
std::vector<bool> fields_of(const Test& test, Catalog& catalog) {
  std::vector<bool> is_field(test.size());
  const std::string& subject = catalog.family()[0]->name;
  for (int i = 0; i < length(test); ++i) {
    const Statement& statement = test[i];
    is_field[i] = statement.is_mock() ||
                  (statement.is_call() && (statement.type->is(subject) ||
                                           statement.type->name.ends_with("/MockHttpServletRequest") ||
                                           (statement.operation->through->is(security_holder) &&
                                            catalog.usage().names.contains("setAuthentication"))));
    if (!statement.is_call() || !statement.operation->through->is(subject)) continue;
    for (const int input : statement.inputs()) {
      const Type* type = test[input].type;
      const bool is_own_object =
          test[input].is(Operation::Kind::Constructor) && !catalog.types().classes().is_in_jdk(type->name);
      if (is_own_object || type->is("java/time/Clock")) is_field[input] = test[input].is_call();
    }
  }
  return is_field;
}

}  // namespace

FoundSetUp find_set_up(Builder& builder, Runner& runner, Random& random) {
  Catalog& catalog = builder.catalog();
  const Wiring& wiring = catalog.wiring();
  const Singleton singleton = singleton_of(catalog.operations(), *catalog.family()[0]);
  const bool uses_security = catalog.usage().calls_into(security_holder, "getContext");
  FoundSetUp found;
  for (int attempt = 0, timeouts = 0; attempt < set_up_attempts && timeouts < 2; ++attempt) {
    SetUpBuilder plan(builder, random, attempt >= set_up_attempts / 4);
    if (wiring.constructor != nullptr) plan.wire(wiring, timeouts == 0 && (attempt < 4 || attempt % 2 == 1));
    if (singleton.getter != nullptr) plan.take(singleton);
    if (uses_security) plan.take_security_context(catalog.usage().names.contains("getAuthentication"));
    if (asks_for_current_request(catalog.usage())) plan.start_request();
    if (plan.test.empty()) break;
    const Run* run = &runner.audit(plan.test, set_up_fuel);
    for (int round = 0; round < completions_of_set_up && run->ending == Ending::Threw; ++round) {
      if (!complete(plan.test, *run, runner, builder, random)) continue;
      plan.is_by_chance = true;
      run = &runner.audit(plan.test, set_up_fuel);
    }
    timeouts += run->ending == Ending::TimedOut ? 1 : 0;
    if (run->ending != Ending::Returned) {
      if (found.statements.empty()) found = {.missing = plan.missing, .failure = plan.test};
      continue;
    }
    if (found.statements.empty() || weight_of(plan.test) < weight_of(found.statements))
      found = {plan.test, fields_of(plan.test, catalog), plan.missing};
    if (!plan.is_by_chance) break;
  }
  return found;
}

Test tear_down_for(Catalog& catalog) {
  Operations& operations = catalog.operations();
  const Singleton singleton = singleton_of(operations, *catalog.family()[0]);
  Test test;
  Cursor cursor{test};
  for (const Operation* field : operations.fields()) {
    if (operations.fixture().set_up[field->index].operation == singleton.getter)
      add_plain_call(cursor, singleton.reset, {add_plain_call(cursor, field)});
  }
  for (const auto& [holder, reset] :
       {std::pair(security_holder, "clearContext"), {request_holder, "resetRequestAttributes"}}) {
    const auto fills_it = [name = holder](const Statement& statement) {
      return statement.is_call() && statement.operation->through->is(name);
    };
    if (std::ranges::any_of(operations.fixture().set_up, fills_it))
      add_plain_call(cursor, operations.call(holder, reset, "()"));
  }
  return test;
}

}  // namespace joulegate::generator

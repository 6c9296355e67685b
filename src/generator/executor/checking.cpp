// The executor's part that looks at values during a run.
#include <algorithm>

#include "generator/executor/executor.hpp"
#include "generator/testcase/files.hpp"
#include "generator/testcase/libraries.hpp"
#include "generator/testcase/recipes.hpp"
#include "sandbox/sandbox.hpp"

namespace joulegate::generator {
namespace {

// Whatever the order, there is an object, and a size, a sum or a set is the same.
int harmless_flags(const Value& value) {
  using enum Value::Kind;
  const bool may_show_path =
      (value.kind == Text || value.kind == Parsed) && std::ranges::count(value.items, '/') > 0;
  const bool shows_order = value.kind == Text || value.kind == Numbers || value.kind == ManyNumbers ||
                           ((value.kind == List || value.kind == Array) && value.parts.size() > 1);
  return Probes::observable | (may_show_path ? 0 : Probes::made_path) |
         (shows_order ? 0 : Probes::saw_chance_order);
}

void blank_doubtful_parts(Value& value, int flags) {
  if ((flags & ~harmless_flags(value)) != 0) value = {};
  for (Value& part : value.parts) {
    // The arguments of a call have an order of their own.
    for (Value& each : value.kind == Value::Kind::Calls ? std::span(part.parts) : std::span(&part, 1))
      blank_doubtful_parts(each, flags);
  }
}

// Describe.java counts the fixture's statements first.
void name_known_objects(Value& value, const Fixture& fixture) {
  if (value.kind == Value::Kind::Same) value.items[0] -= length(fixture.set_up);
  if (value.kind == Value::Kind::Same && value.items[0] < 0) {
    value.constant = fixture.fields[value.items[0] + length(fixture.set_up)];
    value.items.clear();
  }
  for (Value& part : value.parts) name_known_objects(part, fixture);
}

// What a method gives may be the same object only thanks to a cache.
bool makes_known_object(const Statement& statement) {
  if (statement.type->is_primitive() || statement.is_constant()) return false;
  return !statement.is(Operation::Kind::Method) || statement.operation->member->name == "build";
}

}  // namespace

Value Executor::describe(const Type* type, jvalue value, int known_statements) {
  if (type->is_primitive() && !type->is_void())
    return {Value::Kind::Number, type->sort(), {to_bits(type->sort(), value)}};
  if (value.l == nullptr) return {Value::Kind::Null};
  jobject words = env_->CallStaticObjectMethod(describer_, describe_, value.l, known_objects_,
                                               length(fixture_.set_up) + known_statements);
  Value described = jvm_.clear_exception() ? Value{} : read_value(jvm_.text_of(words));
  name_known_objects(described, fixture_);
  return described;
}

// Replaces `value` by what the observer gets from it.
bool Executor::ask(const Operation& observer, jvalue& value) {
  if (observer.has_receiver && value.l == nullptr) return false;
  if (looks_at_disk(observer) && !invoker_.is_in_temporary_folder(value.l)) return false;
  const bool may_wait =
      observer.member->name == "join" && observer.owner->name == "java/util/concurrent/CompletableFuture";
  const bool would_wait = may_wait && env_->CallBooleanMethod(value.l, is_done_) == JNI_FALSE;
  const std::array<jvalue, 2> inputs{value};
  const bool is_answered =
      !would_wait && env_->ExceptionCheck() == JNI_FALSE && invoker_.invoke(observer, inputs.data(), value);
  if (is_answered) note_field_read(observer);
  return !jvm_.clear_exception() && is_answered;
}

Value Executor::check(const Test& test, const Check& wanted) {
  const LocalFrame frame(env_, 16);
  jvalue value = wanted.subject == Check::no_subject ? jvalue{} : values_[wanted.subject];
  const Type* type = wanted.type_in(test);
  if (wanted.path.empty() && !wanted.is_at_end && test[wanted.subject].is(Operation::Kind::Method) &&
      !type->is_primitive() && !type->is("java/lang/String") &&
      env_->IsSameObject(value.l, values_[test[wanted.subject].inputs()[0]].l) == JNI_TRUE) {
    return {Value::Kind::Receiver};
  }
  const int fuel = probes_.fuel();
  const int flags = probes_.flags();
  const int calls = invoker_.mocks().call_count();
  probes_.set_fuel(observer_fuel);
  const bool is_stub = wanted.is_of_stub(test);
  if (is_stub) value.l = invoker_.mocks().calls_answered_by(*test[wanted.subject].operation, wanted.subject);
  const bool is_answered =
      !jvm_.clear_exception() &&
      std::ranges::all_of(wanted.path, [&](const Operation* step) { return ask(*step, value); });
  // A stub can name only what comes before it.
  Value answer =
      is_answered ? describe(type, value, wanted.path.empty() ? wanted.subject : length(test)) : Value{};
  blank_doubtful_parts(answer, probes_.flags());
  // An assertion that calls a mock would upset those that count its calls.
  const bool called_mock = invoker_.mocks().call_count() != calls;
  if (called_mock) invoker_.mocks().keep_first_calls(calls);
  if (jvm_.clear_exception() || called_mock || probes_.fuel() < 0) answer = {};
  observers_flags_ |= probes_.flags();
  // An observer without an answer is not asserted, so what it did does not count against the test.
  probes_.set_fuel(fuel);
  probes_.set_flags(flags);
  return answer;
}

void Executor::run_statements_with_checks(const Test& test, const std::vector<Check>& checks,
                                          Observation& seen) {
  const int first = length(fixture_.set_up);
  known_objects_ = env_->NewObjectArray(first + length(test), object_class_, nullptr);
  if (jvm_.clear_exception()) run_.ending = Ending::Unusable;
  for (int i = 0; i < first && run_.ending == Ending::Returned; ++i) {
    if (!fixture_.fields[i].empty() && !fixture_.set_up[i].type->is_primitive())
      env_->SetObjectArrayElement(known_objects_, i, fixture_values_[i].l);
  }
  for (int i = 0; i < length(test) && run_.ending == Ending::Returned && step(test); ++i) {
    // Equal literals in source code are one object.
    if (test[i].kind == Statement::Kind::Text) values_[i].l = env_->CallObjectMethod(values_[i].l, intern_);
    jvm_.clear_exception();
    // A component's result is often the object that it has passed on.
    const bool is_result =
        i + 1 == length(test) && first > 0 && test[i].type->is_class() && !is_jdk_name(test[i].type->name);
    if (makes_known_object(test[i]) || is_result)
      env_->SetObjectArrayElement(known_objects_, first + i, values_[i].l);
    for (std::size_t c = 0; c < checks.size(); ++c) {
      if (!checks[c].is_at_end && checks[c].subject == i) seen.values[c] = check(test, checks[c]);
    }
  }
}

Observation Executor::explore(const Test& test, std::vector<Check>& checks, int fuel, const Expansion& expand,
                              int mutant) {
  const LocalFrame frame(env_, 2 * length(test) + length(fixture_.set_up) + 24);
  Observation seen{.values = std::vector<Value>(checks.size())};
  if (mutant == no_mutant) sandbox::take_forbidden_attempts();
  begin(test, fuel, mutant);
  observers_flags_ = 0;
  if (depends_on_jdk_order(test)) probes_.set_flags(Probes::saw_chance_order);
  run_statements_with_checks(test, checks, seen);
  for (std::size_t c = 0; c < checks.size() && run_.ending <= Ending::Threw; ++c) {
    if (!checks[c].is_at_end) continue;
    const bool is_of_mock = checks[c].interaction() != nullptr || checks[c].is_of_stub(test);
    const bool is_due =
        run_.ending == Ending::Returned || (is_of_mock && checks[c].subject + 1 < run_.executed);
    if (!is_due) continue;
    seen.values[c] = check(test, checks[c]);
    if (expand) expand(Check(checks[c]), seen.values[c], checks);
    seen.values.resize(checks.size());
  }
  if (run_.ending == Ending::Threw && mutant == no_mutant &&
      (probes_.flags() & ~(Probes::made_path | Probes::observable)) == 0) {
    jobject message = env_->CallObjectMethod(thrown_, message_);
    if (!jvm_.clear_exception()) seen.message = jvm_.characters_of(message);
    if ((probes_.flags() & Probes::made_path) != 0 && seen.message.find(u'/') != std::u16string::npos)
      seen.message.clear();
  }
  finish(test, fuel);
  const int flags = probes_.flags() | observers_flags_;
  seen.ending = mutant == no_mutant && sandbox::take_forbidden_attempts() ? Ending::Unusable : run_.ending;
  seen.executed = run_.executed;
  seen.cost = run_.cost;
  if (run_.exception > 0) seen.exception = exception_classes_[run_.exception - 1].name;
  seen.touches = run_.touches;
  seen.was_stopped = (flags & Probes::forbidden) != 0;
  seen.is_mishap = run_.is_mishap;
  seen.clock_looks = clock_looks(flags);
  seen.drew_random = (flags & Probes::drew_steered) != 0;
  return seen;
}

Observation Executor::observe(const Test& test, std::vector<Check> checks, int fuel, int mutant) {
  return explore(test, checks, fuel, {}, mutant);
}

Observation Executor::observe_elsewhere(const Test& test, const std::vector<Check>& checks, int fuel) {
  const auto use_other = [&](jboolean is_wanted) {
    env_->CallStaticVoidMethod(surroundings_, use_other_, is_wanted);
    jvm_.clear_exception();
  };
  use_other(JNI_TRUE);
  Observation seen = observe(test, checks, fuel);
  use_other(JNI_FALSE);
  return seen;
}

void Executor::keep_what_is_steady(const Test& test, const std::vector<Check>& checks, int fuel,
                                   Observation& seen, Thoroughness thoroughness) {
  for (const Circumstances& each : circumstances_for(seen.clock_looks, seen.drew_random, thoroughness)) {
    use_circumstances(each);
    const Observation other = observe(test, checks, fuel);
    if (!other.ends_like(seen)) seen.ending = Ending::Unusable;
    if (other.message != seen.message) seen.message.clear();
    for (std::size_t c = 0; c < checks.size(); ++c)
      seen.values[c] = common_part(seen.values[c], other.values[c]);
  }
  use_circumstances({});
}

}  // namespace joulegate::generator

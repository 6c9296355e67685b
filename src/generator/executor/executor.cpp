#include "generator/executor/executor.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "generator/executor/surroundings.hpp"
#include "generator/testcase/jdk_recipes.hpp"
#include "jvm/records.hpp"
#include "sandbox/sandbox.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

// The first runs also pay for loading and initializing the JDK's classes.
constexpr float early_patience = 0.6F, later_patience = 0.12F, initializer_patience = 5;
constexpr std::uint64_t early_runs = 3000;
constexpr int observer_fuel = 100'000;
constexpr jlong nearly_full_heap = 200 << 20;
constexpr std::array<std::string_view, 5> accidents{
    "java/lang/NullPointerException", "java/lang/ClassCastException",
    "java/lang/ArrayIndexOutOfBoundsException", "java/lang/StringIndexOutOfBoundsException",
    "java/lang/NegativeArraySizeException"};

// What a collection does that holds itself is unspecified.
bool stores_itself(const Statement& call) {
  const Operation& operation = *call.operation;
  for (int i = 1; operation.has_receiver && i < call.input_count; ++i) {
    if (call.inputs()[i] == call.inputs()[0] && operation.declared[i]->is("java/lang/Object"))
      return operation.member->name != "equals" && !operation.member->name.starts_with("compare");
  }
  return false;
}

// Whatever the time, there is an object. Whatever the order, a size or a sum is the same.
int harmless_flags(const Value& value) {
  using enum Value::Kind;
  const Value::Kind kind = value.kind;
  const bool may_show_path =
      kind == LongText || ((kind == Text || kind == Objects) && std::ranges::count(value.items, '/') > 0);
  const int path = may_show_path ? 0 : Probes::made_path;
  if (kind == Object || kind == Receiver) return path | Probes::read_clock | Probes::saw_chance_order;
  return kind == Number || kind == Boxed || kind == Null || kind == ManyObjects
             ? path | Probes::saw_chance_order
             : path;
}

Value parse_value(const std::string& text) {
  const jvm::Record record = jvm::read_record(text);
  if (record.text(0).empty()) return {};
  Value value{.kind = static_cast<Value::Kind>(record.text(0)[0])};
  if (value.kind == Value::Kind::Constant)
    return {.kind = value.kind, .class_name = record.text(1), .constant = record.text(2)};
  const bool has_sort = value.kind == Value::Kind::Boxed || value.kind == Value::Kind::Numbers;
  if (has_sort) value.sort = record.text(1)[0];
  for (std::size_t i = has_sort ? 2 : 1; i < record.size(); ++i) value.items.push_back(record.number(i));
  return value;
}

}  // namespace

Executor::Executor(const Jvm& jvm, Watchdog& watchdog, Loader& loader, const Plan& plan, Beacon& beacon)
    : jvm_(jvm),
      env_(jvm.env()),
      watchdog_(watchdog),
      loader_(loader),
      plan_(plan),
      beacon_(beacon),
      invoker_(jvm, loader),
      probes_(jvm, plan),
      shared_(jvm, loader.classes()),
      describer_(jvm.find_class("joulegate/probe/Describe")),
      surroundings_(jvm.find_class("joulegate/probe/Surroundings")),
      environment_(jvm.find_class("joulegate/probe/Environment")),
      used_memory_(jvm.static_method(surroundings_, "usedMemory", "()J")),
      use_other_(jvm.static_method(surroundings_, "useOther", "(Z)V")),
      read_field_(jvm.static_method(environment_, "readField", "(Ljava/lang/String;)V")),
      describe_(jvm.static_method(describer_, "value", "(Ljava/lang/Object;)Ljava/lang/String;")),
      intern_(jvm.method(jvm.find_class("java/lang/String"), "intern", "()Ljava/lang/String;")),
      class_name_(jvm.method(jvm.find_class("java/lang/Class"), "getName", "()Ljava/lang/String;")),
      message_(jvm.method(jvm.find_class("java/lang/Throwable"), "getMessage", "()Ljava/lang/String;")) {
  // These depend on the JVM's version, its limits, its flags or the class path.
  for (const char* name :
       {"java/lang/VirtualMachineError", "java/lang/LinkageError", "java/lang/AssertionError",
        "java/lang/ThreadDeath", "java/nio/file/FileSystemException",
        "java/nio/charset/CoderMalfunctionError", "joulegate/probe/Guard$Stop"}) {
    unexpectable_.push_back(jvm.find_class(name));
  }
}

std::string Executor::restart(const std::string& class_name, Mutants mutants) {
  class_under_test_ = class_name;
  mutants_ = mutants;
  restore_surroundings(jvm_);
  loader_.reload(mutants);
  invoker_.forget_links();
  for (ExceptionClass& known : exception_classes_)
    env_->DeleteGlobalRef(std::exchange(known.loaded, nullptr));
  runs_ = 0;
  probes_.begin(observer_fuel, no_mutant);
  sandbox::take_forbidden_attempts();
  watchdog_.start(initializer_patience);
  std::string problem = loader_.initialize(class_name);
  if (watchdog_.finish()) problem = "its static initializer does not end";
  probes_.collect({}, run_.touches);
  if ((probes_.flags() & Probes::leads_outside) != 0) return std::string(initializer_leads_outside);
  if (sandbox::take_forbidden_attempts() && problem.empty()) {
    return "its static initializer writes a file, opens a socket or starts a process";
  }
  return problem;
}

void Executor::pause() { free_memory(nearly_full_heap * 3 / 4); }

void Executor::resume() {
  restore_surroundings(jvm_);
  loader_.claim_thread();
  probes_.claim();
}

void Executor::begin(const Test& test, int fuel, int mutant) {
  run_.ending = Ending::Returned;
  run_.executed = run_.exception = 0;
  run_.outputs.clear();
  values_.resize(test.size());
  touched_counts_.clear();
  thrown_ = nullptr;
  probes_.begin(fuel, mutant);
  beacon_.pulse.store(beacon_.pulse.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  watchdog_.start(++runs_ < early_runs && timeouts_ == 0 ? early_patience : later_patience);
}

bool Executor::step(const Test& test) {
  const Statement& statement = test[run_.executed];
  if (statement.is_call()) {
    const Operation& operation = *statement.operation;
    if (operation.has_receiver && values_[statement.inputs()[0]].l == nullptr) {
      run_.ending = Ending::NoReceiver;
      return false;
    }
    const int receiver = statement.input_slots[0];
    if (stores_itself(statement) ||
        (operation.has_receiver && shared_.would_change(operation, test[receiver], values_[receiver].l))) {
      run_.ending = Ending::Unusable;
      return false;
    }
    if (static_cast<std::size_t>(operation.id) >= key_hashes_.size()) key_hashes_.resize(operation.id + 1);
    if (key_hashes_[operation.id] == 0) key_hashes_[operation.id] = stable_hash(operation.key);
    beacon_.operation.store(key_hashes_[operation.id], std::memory_order_relaxed);
  }
  jvalue& value = values_[run_.executed++];
  const bool is_linked = invoker_.execute(statement, values_, value);
  if (is_linked && statement.is_call()) note_field_read(*statement.operation);
  const bool ran_code = statement.is_call() || statement.kind == Statement::Kind::Array || !is_linked;
  if (ran_code && env_->ExceptionCheck() == JNI_TRUE) {
    thrown_ = env_->ExceptionOccurred();
    env_->ExceptionClear();
    run_.ending = Ending::Threw;
  }
  // A constructor may inspect its subclass's type arguments, which only the written stand-in has.
  const bool is_unlike_source = run_.ending == Ending::Threw && statement.is_call() &&
                                statement.operation->kind == Operation::Kind::StandIn &&
                                !statement.type->arguments.empty();
  if (!is_linked || is_unlike_source) run_.ending = Ending::Unusable;
  const int earlier = touched_counts_.empty() ? 0 : touched_counts_.back();
  touched_counts_.push_back(statement.is_call() ? probes_.touched_count() : earlier);
  run_.outputs.push_back(run_.ending == Ending::Returned && statement.is_call() ? output_of(statement, value)
                                                                                : 0);
  return run_.ending == Ending::Returned;
}

// A read by JNI passes no guard. This may leave an exception pending.
void Executor::note_field_read(const Operation& operation) {
  const bool is_read =
      operation.kind == Operation::Kind::GetStatic || operation.kind == Operation::Kind::GetField;
  if (!is_read || env_->ExceptionCheck() == JNI_TRUE) return;
  jstring key = jvm_.new_string(operation.owner->name + "." + operation.member->name);
  env_->CallStaticVoidMethod(environment_, read_field_, key);
  env_->DeleteLocalRef(key);
}

std::uint8_t Executor::output_of(const Statement& statement, jvalue value) const {
  const char sort = statement.type->sort();
  if (sort == 'V') return 0;
  if (sort != 'L') {
    const std::int64_t bits = to_bits(sort, value);
    return bits == 0 ? 0 : bits > 0 ? 1 : 2;
  }
  if (value.l == nullptr) return 0;
  if (statement.type->is_array()) return env_->GetArrayLength(static_cast<jarray>(value.l)) > 0 ? 1 : 2;
  return statement.type->is("java/lang/String") && env_->GetStringLength(static_cast<jstring>(value.l)) == 0
             ? 2
             : 1;
}

void Executor::finish(int fuel) {
  const bool timed_out = watchdog_.finish();
  beacon_.operation.store(0, std::memory_order_relaxed);
  const int left = probes_.fuel();
  run_.cost = fuel - std::clamp(left, 0, fuel);
  if (timed_out) {
    ++timeouts_;
    run_.ending = Ending::TimedOut;
  } else if ((probes_.flags() & (Probes::forbidden | Probes::storing)) != 0) {
    run_.ending = Ending::Unusable;
  } else if (left < 0) {
    run_.ending = Ending::OutOfFuel;
  } else if (run_.ending == Ending::Threw) {
    classify(thrown_);
    // Whether it throws may depend on the time or on chance.
    if ((probes_.flags() & ~(Probes::saw_chance_order | Probes::made_path)) != 0)
      run_.ending = Ending::Unusable;
  }
  probes_.collect(touched_counts_, run_.touches);
}

void Executor::classify(jthrowable exception) {
  jclass loaded = env_->GetObjectClass(exception);
  auto known = std::ranges::find_if(exception_classes_, [&](const ExceptionClass& candidate) {
    return env_->IsSameObject(candidate.loaded, loaded) == JNI_TRUE;
  });
  if (known == exception_classes_.end()) {
    jobject name = env_->CallObjectMethod(loaded, class_name_);
    const bool is_expectable =
        !jvm_.clear_exception() && std::ranges::none_of(unexpectable_, [&](jclass kind) {
          return env_->IsAssignableFrom(loaded, kind) == JNI_TRUE;
        });
    const std::string text = bytecode::slashed(jvm_.text_of(name));
    known = std::ranges::find_if(exception_classes_, [&](const ExceptionClass& candidate) {
      return candidate.loaded == nullptr && candidate.name == text;
    });
    if (known == exception_classes_.end()) known = exception_classes_.emplace(known);
    *known = {static_cast<jclass>(env_->NewGlobalRef(loaded)), text, is_expectable,
              std::ranges::find(accidents, text) != accidents.end()};
  }
  run_.exception = static_cast<int>(known - exception_classes_.begin()) + 1;
  run_.is_accident = known->is_accident;
  if (!known->is_expectable) run_.ending = Ending::Unusable;
}

// A heap that code under test has filled makes every later test crawl.
void Executor::free_memory(jlong most_bytes) {
  const auto used = [&] {
    const jlong bytes = env_->CallStaticLongMethod(surroundings_, used_memory_);
    return jvm_.clear_exception() ? INT64_MAX : bytes;
  };
  if (used() < most_bytes) return;
  watchdog_.collect_garbage();
  if (used() > most_bytes / 2) restart();
}

const Run& Executor::run(const Test& test, int fuel) {
  if (runs_ % 16 == 0) free_memory(nearly_full_heap);
  const LocalFrame frame(env_, length(test) + 8);
  begin(test, fuel, no_mutant);
  for (bool goes_on = true; goes_on && run_.executed < length(test);) goes_on = step(test);
  finish(fuel);
  return run_;
}

const Run& Executor::audit(const Test& test, int fuel) {
  sandbox::take_forbidden_attempts();
  const bool is_dated = depends_on_date(test, fuel, {shift_to_far_future()});
  if (sandbox::take_forbidden_attempts() || is_dated) run_.ending = Ending::Unusable;
  return run_;
}

std::vector<int> Executor::course() const {
  std::vector<bool> is_covered(plan_.slot_count);
  for (const Touch& touch : run_.touches) {
    if (touch.slot < plan_.slot_count) is_covered[touch.slot] = touch.distance == 0;
  }
  std::vector<int> course{static_cast<int>(run_.ending), run_.executed, run_.exception};
  for (int id = 0; id < static_cast<int>(plan_.goals.size()); ++id) {
    const Goal& goal = plan_.goals[id];
    if (goal.kind != Goal::Kind::Boundary &&
        std::ranges::any_of(goal.slots, [&](int slot) { return is_covered[slot]; }))
      course.push_back(id);
  }
  return course;
}

bool Executor::depends_on_date(const Test& test, int fuel, const std::vector<std::chrono::seconds>& shifts) {
  run(test, fuel);
  if ((probes_.flags() & Probes::read_clock) == 0) return false;
  run(test, fuel);  // the first run may have filled a cache
  const Run today = run_;
  const std::vector<int> usual = course();
  const auto differs = [&](std::chrono::seconds shift) {
    shift_clock(shift);
    run(test, fuel);
    return course() != usual;
  };
  // So may the first at a new date.
  const bool is_dated = std::ranges::any_of(
      shifts, [&](auto shift) { return std::ranges::all_of(std::array{shift, shift}, differs); });
  shift_clock({});
  run_ = today;
  return is_dated;
}

Value Executor::describe(const Type* type, jvalue value) {
  if (type->is_primitive()) return {Value::Kind::Number, type->sort(), {to_bits(type->sort(), value)}};
  if (value.l == nullptr) return {Value::Kind::Null};
  jobject words = env_->CallStaticObjectMethod(describer_, describe_, value.l);
  return jvm_.clear_exception() ? Value{} : parse_value(jvm_.text_of(words));
}

Value Executor::check(const Test& test, const Check& wanted) {
  const LocalFrame frame(env_, 8);
  const Statement& subject = test[wanted.subject];
  const Type* type = subject.type;
  std::array<jvalue, 2> value{values_[wanted.subject]};
  if (wanted.observer == nullptr && subject.is_call() && subject.operation->kind == Operation::Kind::Method &&
      !type->is_primitive() && !type->is("java/lang/String") &&
      env_->IsSameObject(value[0].l, values_[subject.inputs()[0]].l) == JNI_TRUE) {
    return {Value::Kind::Receiver};
  }
  const int fuel = probes_.fuel();
  const int flags = probes_.flags();
  probes_.set_fuel(observer_fuel);
  bool is_answered = true;
  for (const Operation* observer : {wanted.observer, wanted.chained}) {
    if (observer == nullptr || !is_answered) continue;
    is_answered = value[0].l != nullptr && invoker_.invoke(*observer, value.data(), value[0]);
    if (is_answered) note_field_read(*observer);
    is_answered = !jvm_.clear_exception() && is_answered;
    type = observer->result;
  }
  Value answer = is_answered ? describe(type, value[0]) : Value{};
  if (probes_.fuel() < 0 || (probes_.flags() & ~harmless_flags(answer)) != 0) answer = {};
  was_observer_stopped_ |= (probes_.flags() & Probes::forbidden) != 0;
  // An observer without an answer is not asserted, so what it did does not count against the test.
  probes_.set_fuel(fuel);
  probes_.set_flags(flags);
  return answer;
}

Observation Executor::observe(const Test& test, const std::vector<Check>& checks, int fuel, int mutant) {
  const LocalFrame frame(env_, 2 * length(test) + 16);
  Observation seen{.values = std::vector<Value>(checks.size())};
  const auto make_checks = [&](bool is_at_end, int subject) {
    for (std::size_t i = 0; i < checks.size(); ++i) {
      if (checks[i].is_at_end == is_at_end && (is_at_end || checks[i].subject == subject)) {
        seen.values[i] = check(test, checks[i]);
      }
    }
  };
  if (mutant == no_mutant) sandbox::take_forbidden_attempts();
  begin(test, fuel, mutant);
  was_observer_stopped_ = false;
  if (depends_on_jdk_order(test)) probes_.set_flags(Probes::saw_chance_order);
  for (int i = 0; i < length(test) && step(test); ++i) {
    // Equal literals in source code are one object.
    if (test[i].kind == Statement::Kind::Text) values_[i].l = env_->CallObjectMethod(values_[i].l, intern_);
    jvm_.clear_exception();
    make_checks(false, i);
  }
  if (run_.ending == Ending::Returned) make_checks(true, 0);
  if (run_.ending == Ending::Threw && mutant == no_mutant && (probes_.flags() & ~Probes::made_path) == 0) {
    jobject message = env_->CallObjectMethod(thrown_, message_);
    if (!jvm_.clear_exception()) seen.message = jvm_.characters_of(message);
    if (probes_.flags() != 0 && seen.message.find(u'/') != std::u16string::npos) seen.message.clear();
  }
  finish(fuel);
  seen.ending = mutant == no_mutant && sandbox::take_forbidden_attempts() ? Ending::Unusable : run_.ending;
  seen.executed = run_.executed;
  seen.cost = run_.cost;
  if (run_.exception > 0) seen.exception = exception_classes_[run_.exception - 1].name;
  seen.touches = run_.touches;
  seen.was_stopped = was_observer_stopped_ || (probes_.flags() & Probes::forbidden) != 0;
  return seen;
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

}  // namespace joulegate::generator

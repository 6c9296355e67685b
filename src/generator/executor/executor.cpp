#include "generator/executor/executor.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "generator/executor/surroundings.hpp"
#include "generator/testcase/recipes.hpp"
#include "jvm/records.hpp"
#include "sandbox/sandbox.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

// The first runs also pay for loading and initializing the JDK's classes.
constexpr float early_patience = 0.6F, later_patience = 0.12F, initializer_patience = 5;
// For a test with little fuel, once tests of this class have had to be stopped.
constexpr float short_patience = 0.03F;
constexpr int little_fuel = 30'000, timeouts_until_short = 2;
constexpr std::uint64_t early_runs = 3000;
constexpr std::uint64_t runs_between_noted_refusals = 64;
constexpr jlong nearly_full_heap = 160 << 20;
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

}  // namespace

Executor::Executor(const Jvm& jvm, Watchdog& watchdog, Loader& loader, const Plan& plan, Beacon& beacon,
                   const Operations& operations)
    : jvm_(jvm),
      env_(jvm.env()),
      watchdog_(watchdog),
      loader_(loader),
      plan_(plan),
      beacon_(beacon),
      fixture_(operations.fixture()),
      invoker_(jvm, loader, fixture_values_, operations.toolkit().has_mockito),
      probes_(jvm, plan),
      shared_(jvm, loader.classes()),
      describer_(jvm.find_class("joulegate/probe/Describe")),
      surroundings_(jvm.find_class("joulegate/probe/Surroundings")),
      environment_(jvm.find_class("joulegate/probe/Environment")),
      object_class_(jvm.find_class("java/lang/Object")),
      used_memory_(jvm.static_method(surroundings_, "usedMemory", "()J")),
      use_other_(jvm.static_method(surroundings_, "useOther", "(Z)V")),
      read_field_(jvm.static_method(environment_, "readField", "(Ljava/lang/String;)V")),
      describe_(jvm.static_method(describer_, "value",
                                  "(Ljava/lang/Object;[Ljava/lang/Object;I)Ljava/lang/String;")),
      intern_(jvm.method(jvm.find_class("java/lang/String"), "intern", "()Ljava/lang/String;")),
      class_name_(jvm.method(jvm.find_class("java/lang/Class"), "getName", "()Ljava/lang/String;")),
      message_(jvm.method(jvm.find_class("java/lang/Throwable"), "getMessage", "()Ljava/lang/String;")),
      is_done_(jvm.method(jvm.find_class("java/util/concurrent/CompletableFuture"), "isDone", "()Z")),
      own_message_(
          env_->GetFieldID(jvm.find_class("java/lang/Throwable"), "detailMessage", "Ljava/lang/String;")) {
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
  run_.is_accident = run_.is_mishap = false;
  run_.outputs.clear();
  values_.resize(test.size());
  touched_counts_.clear();
  thrown_ = nullptr;
  probes_.begin(fuel, mutant);
  beacon_.pulse.store(beacon_.pulse.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  const bool is_early = ++runs_ < early_runs && timeouts_ == 0;
  const bool is_suspect = timeouts_ >= timeouts_until_short && fuel <= little_fuel;
  watchdog_.start(is_early ? early_patience : is_suspect ? short_patience : later_patience);
  if (runs_ % runs_between_noted_refusals == 1) probes_.note_refusal();
  take_clock_looks();
  invoker_.mocks().begin();
  if (!run_aside(fixture_.set_up, fixture_values_)) run_.ending = Ending::Unusable;
}

// Runs the set-up or the tear-down. False if that fails.
bool Executor::run_aside(const Test& statements, std::vector<jvalue>& values) {
  values.resize(statements.size());
  for (int i = 0; i < length(statements); ++i) {
    const Statement& statement = statements[i];
    if (statement.is_call() && statement.operation->has_receiver &&
        values[statement.inputs()[0]].l == nullptr)
      return false;
    if (statement.is_call()) invoker_.mocks().note_statement(-1 - i);
    const bool is_linked = invoker_.execute(statement, values, values[i]);
    if (jvm_.clear_exception() || !is_linked) return false;
  }
  return true;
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
    const bool calls_mock = operation.has_receiver && operation.uses_member() && test[receiver].is_mock();
    // The fixture puts its own objects back.
    if (stores_itself(statement) || calls_mock || is_absurd(statement, test) ||
        (operation.has_receiver && &operation != reset_ && !test[receiver].is(Operation::Kind::Fixture) &&
         shared_.would_change(operation, test[receiver], values_[receiver].l))) {
      run_.ending = Ending::Unusable;
      return false;
    }
    if (static_cast<std::size_t>(operation.id) >= key_hashes_.size()) key_hashes_.resize(operation.id + 1);
    if (key_hashes_[operation.id] == 0) key_hashes_[operation.id] = stable_hash(operation.key);
    beacon_.operation.store(key_hashes_[operation.id], std::memory_order_relaxed);
    invoker_.mocks().note_statement(run_.executed);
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

void Executor::finish(const Test& test, int fuel) {
  run_.has_unstubbed_calls = invoker_.mocks().has_unstubbed_calls();
  const int left = probes_.fuel();
  if (!fixture_.tear_down.empty()) {
    std::vector<jvalue> values;
    probes_.set_fuel(observer_fuel);
    if (run_.executed > 0 && !run_aside(fixture_.tear_down, values)) run_.ending = Ending::Unusable;
  }
  const bool timed_out = watchdog_.finish();
  invoker_.empty_temporary_folder();
  beacon_.operation.store(0, std::memory_order_relaxed);
  run_.cost = fuel - std::clamp(left, 0, fuel);
  if (timed_out) {
    ++timeouts_;
    run_.ending = Ending::TimedOut;
  } else if ((probes_.flags() & (Probes::forbidden | Probes::storing)) != 0) {
    run_.ending = Ending::Unusable;
    if (std::string place = probes_.take_refusal(); !place.empty()) ++refusals_[place];
  } else if (left < 0) {
    run_.ending = Ending::OutOfFuel;
  } else if (run_.ending == Ending::Threw) {
    classify(thrown_);
    run_.is_mishap = run_.is_accident && is_mishap(test);
    // Whether it throws may depend on chance that cannot be steered.
    if ((probes_.flags() & ~(Probes::saw_chance_order | Probes::made_path | Probes::observable)) != 0)
      run_.ending = Ending::Unusable;
  }
  probes_.collect(touched_counts_, run_.touches);
  for (Touch& touch : run_.is_mishap ? std::span(run_.touches) : std::span<Touch>()) {
    if (touch.statement + 1 >= run_.executed) touch.distance = std::max(touch.distance, reached_by_mishap);
  }
}

// A check that refuses a null argument in its own words is behaviour. The JVM's exceptions have no words.
bool Executor::is_mishap(const Test& test) const {
  if (exception_classes_[run_.exception - 1].name != "java/lang/NullPointerException")
    return !fixture_.set_up.empty() || invoker_.mocks().call_count() > 0;
  const auto is_null = [&](int input) { return test[input].kind == Statement::Kind::Null; };
  return !fixture_.set_up.empty() || std::ranges::none_of(test[run_.executed - 1].inputs(), is_null) ||
         env_->GetObjectField(thrown_, own_message_) == nullptr;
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
  const LocalFrame frame(env_, length(test) + length(fixture_.set_up) + 16);
  begin(test, fuel, no_mutant);
  while (run_.ending == Ending::Returned && run_.executed < length(test)) step(test);
  finish(test, fuel);
  return run_;
}

Ending Executor::run_freely(int values, int fuel, float patience,
                            const std::function<Ending(Invoker&)>& drive) {
  if (runs_ % 16 == 0) free_memory(nearly_full_heap);
  const LocalFrame frame(env_, values + 16);
  loader_.claim_thread();
  begin({}, fuel, no_mutant);
  watchdog_.start(patience);
  invoker_.mocks().allow_many_calls();
  const Ending ending = drive(invoker_);
  finish({}, fuel);
  return run_.ending == Ending::Returned ? ending : run_.ending;
}

const Run& Executor::audit(const Test& test, int fuel) {
  sandbox::take_forbidden_attempts();
  const bool is_unsteady = has_unsteady_course(test, fuel, Thoroughness::Quick);
  if (sandbox::take_forbidden_attempts() || is_unsteady) run_.ending = Ending::Unusable;
  return run_;
}

std::vector<double> Executor::course(bool with_distances) const {
  std::vector<float> distances(plan_.slot_count, -1);
  for (const Touch& touch : run_.touches) {
    if (touch.slot < plan_.slot_count) distances[touch.slot] = touch.distance;
  }
  std::vector<double> course;
  for (const Goal& goal : plan_.goals) {
    if (goal.kind == Goal::Kind::Boundary || goal.operands == OperandKind::Text) continue;
    course.push_back(std::ranges::any_of(goal.slots, [&](int slot) { return distances[slot] == 0; }) ? 1 : 0);
    const bool is_equality = goal.operands == OperandKind::Whole && goal.slots.size() == 1 &&
                             goal.slots[0] == goal.operand_slot + 1;
    if (with_distances && is_equality) course.push_back(distances[goal.slots[0]]);
  }
  return course;
}

// The JDK's own looks count only if the test has made one, and nanoTime counts as one.
int Executor::clock_looks(int flags) {
  return (flags & Probes::read_clock) != 0 ? std::max(take_clock_looks(), 1) : 0;
}

void Executor::use_circumstances(const Circumstances& circumstances) {
  shift_clock(circumstances.shift, circumstances.is_slow);
  probes_.use_draws(circumstances.draws);
}

bool Executor::has_unsteady_course(const Test& test, int fuel, Thoroughness thoroughness) {
  run(test, fuel);
  const int flags = probes_.flags();
  if ((flags & Probes::observable) == 0) return false;
  run(test, fuel);  // the first run may have filled a cache
  const int looks = clock_looks(flags);
  const Run usual = run_;
  const std::array usual_course{course(false), course(true)};
  const auto differs = [&](const Circumstances& circumstances) {
    use_circumstances(circumstances);
    run(test, fuel);
    if (run_.ending != usual.ending || run_.executed != usual.executed || run_.exception != usual.exception)
      return true;
    // A slow run may take a branch that only warns of it.
    const bool is_steered = circumstances.draws != Draws::Natural;
    return !circumstances.is_slow && course(is_steered) != usual_course[is_steered ? 1 : 0];
  };
  // So may the first in new circumstances.
  const bool is_unsteady = std::ranges::any_of(
      circumstances_for(looks, (flags & Probes::drew_steered) != 0, thoroughness),
      [&](const Circumstances& each) { return std::ranges::all_of(std::array{each, each}, differs); });
  use_circumstances({});
  run_ = usual;
  return is_unsteady;
}

}  // namespace joulegate::generator

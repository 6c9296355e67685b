#include "generator/executor/mock_state.hpp"

#include "jvm/records.hpp"

namespace joulegate::generator {
namespace {

jboolean takes_any_number(const Operation& operation) {
  return operation.member->has(bytecode::access::Varargs) ? JNI_TRUE : JNI_FALSE;
}

}  // namespace

MockState::MockState(const Jvm& jvm, bool is_mockito)
    : jvm_(jvm),
      env_(jvm.env()),
      owner_(jvm.find_class("joulegate/probe/Mock")),
      is_mockito_(is_mockito),
      statement_(jvm.static_field(owner_, "statement", "I")),
      call_count_(jvm.static_field(owner_, "callCount", "I")),
      unstubbed_count_(jvm.static_field(owner_, "unstubbedCount", "I")),
      has_mockitos_answers_(jvm.static_field(owner_, "isMockito", "Z")),
      reset_(jvm.static_method(owner_, "reset", "(Z)V")),
      add_(jvm.static_method(owner_, "add", "(Ljava/lang/Object;)V")),
      direct_executor_(jvm.static_method(owner_, "directExecutor", "()Ljava/util/concurrent/Executor;")),
      stub_(jvm.static_method(
          owner_, "stub", "(Ljava/lang/Object;Ljava/lang/String;ILjava/lang/Object;Ljava/lang/Object;)V")),
      calls_(jvm.static_method(owner_, "calls", "(Ljava/lang/Object;Ljava/lang/String;Z)Ljava/lang/Object;")),
      answered_by_(jvm.static_method(owner_, "callsAnsweredBy", "(IZ)Ljava/lang/Object;")),
      argument_(
          jvm.static_method(owner_, "argument", "(Ljava/lang/Object;Ljava/lang/String;I)Ljava/lang/Object;")),
      keep_first_calls_(jvm.static_method(owner_, "keepFirstCalls", "(I)V")),
      unstubbed_calls_(jvm.static_method(owner_, "unstubbedCalls", "()Ljava/lang/String;")) {}

jobject MockState::make(jclass type) {
  if (!is_in_use_) {
    is_in_use_ = true;
    env_->SetStaticBooleanField(owner_, has_mockitos_answers_, is_mockito_ ? JNI_TRUE : JNI_FALSE);
    note_statement(position_);
    env_->CallStaticVoidMethod(owner_, reset_, allows_many_calls_ ? JNI_TRUE : JNI_FALSE);
    if (env_->ExceptionCheck() == JNI_TRUE) return nullptr;
  }
  jobject mock = env_->AllocObject(type);
  if (mock != nullptr) env_->CallStaticVoidMethod(owner_, add_, mock);
  return mock;
}

jobject MockState::apply(const Operation& operation, const jvalue* inputs) {
  if (static_cast<std::size_t>(operation.id) >= names_.size()) names_.resize(operation.id + 1);
  jobject& name = names_[operation.id];
  if (name == nullptr) name = env_->NewGlobalRef(jvm_.new_string(operation.name));
  if (operation.kind == Operation::Kind::Calls)
    return env_->CallStaticObjectMethod(owner_, calls_, inputs[0].l, name, takes_any_number(operation));
  if (operation.kind == Operation::Kind::Argument)
    return env_->CallStaticObjectMethod(owner_, argument_, inputs[0].l, name, operation.index);
  const auto answer = [&](std::size_t input) {
    return input < operation.inputs.size() ? inputs[input].l : nullptr;
  };
  env_->CallStaticVoidMethod(owner_, stub_, inputs[0].l, name, static_cast<jint>(operation.reply), answer(1),
                             answer(2));
  return nullptr;
}

jobject MockState::calls_answered_by(const Operation& stub, int position) const {
  return env_->CallStaticObjectMethod(owner_, answered_by_, position, takes_any_number(stub));
}

std::vector<UnstubbedCall> MockState::unstubbed_calls() const {
  const LocalFrame frame(env_, 2);
  jobject records = env_->CallStaticObjectMethod(owner_, unstubbed_calls_);
  std::vector<UnstubbedCall> calls;
  if (jvm_.clear_exception()) return calls;
  for (const jvm::Record& record : jvm::read_records(jvm_.text_of(records)))
    calls.push_back({record.small_number(0), record.small_number(1), record.text(2)});
  return calls;
}

std::vector<MockCall> MockState::all_calls() const {
  if (call_count() == 0) return {};
  const LocalFrame frame(env_, 2);
  jobject records =
      env_->CallStaticObjectMethod(owner_, jvm_.static_method(owner_, "allCalls", "()Ljava/lang/String;"));
  std::vector<MockCall> calls;
  if (jvm_.clear_exception()) return calls;
  for (const jvm::Record& record : jvm::read_records(jvm_.text_of(records))) {
    calls.push_back({record.small_number(0), record.small_number(1), record.text(2), record.text(3) == "true",
                     record.small_number(4)});
  }
  return calls;
}

}  // namespace joulegate::generator

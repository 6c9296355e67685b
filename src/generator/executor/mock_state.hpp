// The generator's side of Mock.java.
#pragma once

#include "generator/executor/jvm.hpp"
#include "generator/executor/run.hpp"

namespace joulegate::generator {

// The calls of one method of a mock during one statement.
struct MockCall {
  int mock = 0;  // the statement that made it
  int statement = 0;
  std::string method;  // its name and parameters
  bool is_stubbed = false;
  int times = 0;
};

// An exception is left pending for the caller.
class MockState {
 public:
  MockState(const Jvm& jvm, bool is_mockito);

  // Before a test, and before each of its calls.
  void begin() { is_in_use_ = allows_many_calls_ = false; }
  void note_statement(int position) {
    position_ = position;
    if (is_in_use_) env_->SetStaticIntField(owner_, statement_, position);
  }

  // A test with hundreds of calls could not be written, but a pattern may have any number.
  void allow_many_calls() { allows_many_calls_ = true; }

  jobject make(jclass type);
  jobject direct_executor() const { return env_->CallStaticObjectMethod(owner_, direct_executor_); }
  // Carries out a Stub, a Calls or an Argument.
  jobject apply(const Operation& operation, const jvalue* inputs);
  jobject calls_answered_by(const Operation& stub, int position) const;

  int call_count() const { return is_in_use_ ? env_->GetStaticIntField(owner_, call_count_) : 0; }
  void keep_first_calls(int count) const { env_->CallStaticVoidMethod(owner_, keep_first_calls_, count); }
  bool has_unstubbed_calls() const {
    return is_in_use_ && env_->GetStaticIntField(owner_, unstubbed_count_) > 0;
  }
  std::vector<UnstubbedCall> unstubbed_calls() const;
  std::vector<MockCall> all_calls() const;

 private:
  const Jvm& jvm_;
  JNIEnv* env_;
  jclass owner_;
  bool is_mockito_;
  jfieldID statement_, call_count_, unstubbed_count_, has_mockitos_answers_;
  jmethodID reset_, add_, direct_executor_, stub_, calls_, answered_by_, argument_, keep_first_calls_,
      unstubbed_calls_;
  std::vector<jobject> names_;  // by operation
  int position_ = 0;
  bool allows_many_calls_ = false;
  bool is_in_use_ = false;  // by the running test
};

}  // namespace joulegate::generator

// Carries out single statements through JNI.
#pragma once

#include <span>

#include "generator/executor/loader.hpp"
#include "generator/executor/mock_state.hpp"

namespace joulegate::generator {

// An exception is left pending for the caller.
class Invoker {
 public:
  // `fields` has the values of the fixture's statements.
  Invoker(const Jvm& jvm, Loader& loader, const std::vector<jvalue>& fields, bool is_mockito)
      : env_(jvm.env()),
        jvm_(jvm),
        loader_(loader),
        fields_(fields),
        mocks_(jvm, is_mockito),
        scratch_(jvm.find_class("joulegate/probe/Scratch")) {}

  MockState& mocks() { return mocks_; }
  const MockState& mocks() const { return mocks_; }

  // False if the statement cannot be linked, or its result is not of the promised type.
  bool execute(const Statement& statement, std::span<const jvalue> values, jvalue& result);
  bool invoke(const Operation& operation, const jvalue* inputs, jvalue& result);
  bool is_in_temporary_folder(jobject place);
  void empty_temporary_folder();
  // After the loader's reload().
  void forget_links() { links_.clear(); }

 private:
  struct Link {
    bool is_tried = false;
    jclass owner = nullptr;
    jmethodID method = nullptr;
    jfieldID field = nullptr;
    jclass promised = nullptr;
  };

  const Link& link(const Operation& operation);
  jvalue invoke_derived(const Operation& operation, const Link& target, const jvalue* inputs);
  jobject new_text(const Items& items);
  jobject new_numbers(char sort, const Items& items);

  JNIEnv* env_;
  const Jvm& jvm_;
  Loader& loader_;
  const std::vector<jvalue>& fields_;
  MockState mocks_;
  jclass scratch_;
  bool has_used_scratch_ = false;
  std::vector<Link> links_;  // by operation
  std::vector<jchar> characters_;
};

jvalue to_jvalue(char sort, std::int64_t bits);
std::int64_t to_bits(char sort, jvalue value);

}  // namespace joulegate::generator

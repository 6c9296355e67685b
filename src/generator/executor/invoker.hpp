// Carries out single statements through JNI.
#pragma once

#include <span>

#include "generator/executor/loader.hpp"

namespace joulegate::generator {

// An exception is left pending for the caller.
class Invoker {
 public:
  Invoker(const Jvm& jvm, Loader& loader)
      : env_(jvm.env()), jvm_(jvm), loader_(loader), scratch_(jvm.find_class("joulegate/probe/Scratch")) {}

  // False if the statement cannot be linked, or its result is not of the promised type.
  bool execute(const Statement& statement, std::span<const jvalue> values, jvalue& result);
  bool invoke(const Operation& operation, const jvalue* inputs, jvalue& result);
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
  jobject new_text(const Items& items);
  jobject new_numbers(char sort, const Items& items);

  JNIEnv* env_;
  const Jvm& jvm_;
  Loader& loader_;
  jclass scratch_;
  std::vector<Link> links_;  // by operation
  std::vector<jchar> characters_;
};

jvalue to_jvalue(char sort, std::int64_t bits);
std::int64_t to_bits(char sort, jvalue value);

}  // namespace joulegate::generator

// Tells a call that would change an object in a static field, and with it the outcome of other classes'
// tests.
#pragma once

#include <optional>

#include "generator/executor/jvm.hpp"
#include "generator/testcase/test.hpp"

namespace joulegate::generator {

class SharedObjects {
 public:
  SharedObjects(const Jvm& jvm, bytecode::ClassPath& classes);

  // `receiver` is the value of the call's first input, which `source` made.
  bool would_change(const Operation& call, const Statement& source, jobject receiver);

 private:
  struct Traits {
    bool changes_receiver = false;
    bool gives_shared = false;
  };

  Traits traits_of(const Operation& operation);

  const Jvm& jvm_;
  bytecode::ClassPath& classes_;
  jclass constants_;
  jmethodID includes_;
  std::vector<std::optional<Traits>> traits_;  // by operation
};

}  // namespace joulegate::generator

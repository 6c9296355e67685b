// A generated call that serves as a workload.
#pragma once

#include <string>
#include <vector>

namespace joulegate {

// A statement of a call that can be made large.
struct GrowingStatement {
  int position = 0;
  bool repeats_project_call = false;  // it grows by calling the project's code many times
};

// It comes from a process that ran untrusted code, so it runs only in the sandbox.
struct GeneratedCall {
  std::string code;    // for people: the last call, in Java
  std::string source;  // of a subclass of the runner's Workload.java, with all its statements
  std::vector<GrowingStatement> growing;
};

// "a.b.FooCall_2" for the call at index 2 of "a.b.Foo".
inline std::string call_class_name(const std::string& class_name, std::size_t index) {
  return class_name + "Call_" + std::to_string(index);
}

}  // namespace joulegate

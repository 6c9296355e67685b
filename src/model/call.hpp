// A generated call that serves as a workload.
#pragma once

#include <string>

namespace joulegate {

// It comes from a process that ran untrusted code, so it runs only in the sandbox.
struct GeneratedCall {
  std::string code;    // for people: the last call, in Java
  std::string script;  // for the runner: all its statements
};

}  // namespace joulegate

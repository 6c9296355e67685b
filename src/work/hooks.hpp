// What the counting rewriter knows of the JDK and of libraries: which methods tell JoulegateCounters.java
// what.
#pragma once

#include "bytecode/class_file.hpp"

namespace joulegate::work {

enum class Hook {
  None,
  Loading,        // it loads, links or initialises what is not the project's
  SharedStart,    // it starts what several tests use
  OpensArgument,  // its first argument names a file
  OpensItself,    // its object does
  EndsThread,
  PreparesSql,
  ExecutesSql,
};

Hook hook_of(const bytecode::ClassFile& file, const bytecode::Member& method, bool is_in_project);

// Counters there would keep the JVM from starting, or count differently from run to run.
bool stays_uncounted(const bytecode::ClassFile& file, const bytecode::Member& method);

// Whether a call from `caller` reads or writes in the kernel.
bool is_system_call(const bytecode::ClassFile& caller, const bytecode::MemberRef& callee);

}  // namespace joulegate::work

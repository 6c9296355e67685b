// Compiles a module's generated calls for both sides.
#pragma once

#include "compare/workload.hpp"

namespace joulegate::compare {

struct CallWorkload {
  Workload workload;                                             // without tests: its roots are the calls
  std::map<std::string, std::vector<GrowingStatement>> growing;  // by root
};

// Leaves out the calls of classes that the base lacks, and those that do not compile.
CallWorkload compile_calls(RunContext& context, const Module& base, const Module& head,
                           const Renames& renames, const std::vector<ClassCalls>& calls);

}  // namespace joulegate::compare

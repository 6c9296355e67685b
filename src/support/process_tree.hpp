// The CPU time of whole process trees.
#pragma once

#include <sys/types.h>

#include "support/process.hpp"

namespace joulegate {

// Of all that a process has started, at any depth: those that still run, and those that were waited for.
double descendants_cpu_seconds(pid_t process);

// Of this process and its descendants.
double tree_cpu_seconds();

// From now on, a descendant whose parent ends stays in this process's tree: a daemon, or a job that was put
// in the background.
void adopt_orphans();

// Runs a command on this process's terminal and standard streams, and returns its exit code. No other child
// may be running, as this one waits for whichever ends.
int run_in_foreground(Command command);

}  // namespace joulegate

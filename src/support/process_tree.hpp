// The CPU time of whole process trees.
#pragma once

#include <sys/types.h>

#include "support/process.hpp"

namespace joulegate {

// The sum of a user time and the system time after it, in a "stat" file of /proc. Fields count from 1.
double seconds_in_stat(const fs::path& file, int user_time_field);

// Of all that a process has started, at any depth: those that still run, and those that were waited for. For
// this process, that includes daemons and others whose parent has ended.
double descendants_cpu_seconds(pid_t process);

// Of this process and its descendants.
double tree_cpu_seconds();

// Runs a command on this process's terminal and standard streams, and returns its exit code.
int run_in_foreground(Command command);

}  // namespace joulegate

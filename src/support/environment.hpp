// Environment variables as a value, so that secrets can be kept from child processes.
#pragma once

#include <map>
#include <string>

namespace joulegate {

using Environment = std::map<std::string, std::string>;

// Without TZ, the C library looks at /etc/localtime for each entry of each jar that is opened. Children do
// not inherit this. Call it before starting any thread.
void fix_time_zone();

Environment current_environment();

// Without the blanks around it; empty if it is not set.
std::string variable(const Environment& environment, const std::string& name);

// Drops the tokens that joulegate may post with, and those that a CI service hands to every job.
Environment without_tokens(Environment environment);

// Wipes those tokens from /proc/PID/environ, where a project's tests could read them. getenv() still has
// them. Call it before starting any thread.
void hide_tokens_from_children();

}  // namespace joulegate

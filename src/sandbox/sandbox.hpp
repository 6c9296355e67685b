// Confines a process that is about to run untrusted code: Landlock for files, seccomp for the rest.
#pragma once

#include <string_view>
#include <vector>

#include "model/jdk.hpp"
#include "sandbox/attempts.hpp"
#include "support/process.hpp"

namespace joulegate::sandbox {

struct SandboxRules {
  std::vector<fs::path> readable;
  std::vector<fs::path> writable;
};

// The JDK, the class path, and the system files that a JVM needs.
SandboxRules jvm_rules(const Jdk& jdk, const std::vector<fs::path>& class_path);

// Without Landlock, confined code can still read files. It cannot write them or reach the network.
bool can_confine_reads();

// Confines this process for good. Call it before starting any thread. With Landlock it can write small files
// in `temporary`, whose name starts with `temporary_prefix`, and whose parent becomes the working folder.
void enter_sandbox(const std::vector<fs::path>& readable, const fs::path& temporary);

inline constexpr std::string_view sandbox_flag = "--internal-sandbox";

// The same command, run through `launcher` (a joulegate binary), which confines itself first.
// The command's program must be an absolute path.
Command sandboxed(Command command, const SandboxRules& rules, const fs::path& launcher = "/proc/self/exe");

// The launcher's side. `arguments` are those after the flag. Returns only on failure.
int sandbox_main(const std::vector<std::string>& arguments);

}  // namespace joulegate::sandbox

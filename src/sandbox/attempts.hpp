// Notices the system calls that the sandbox refuses, and lets those through that stay in the temporary
// folder.
#pragma once

#include <cstdint>
#include <string_view>

namespace joulegate::sandbox {

// The temporary folder lies in the working folder, and its name starts so. A signal handler can know no more.
inline constexpr std::string_view temporary_prefix = "tmp-";

// The calls that may be repeated with `repeat_mark` as their sixth argument, which none of them uses. The
// mark is no secret: Landlock confines them, and the detour only tells what Landlock would refuse in silence.
inline constexpr std::string_view repeatable_calls =
    "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2";
inline constexpr std::uint64_t repeat_mark = 0x6a6f756c65;

// Installs the handler for calls that the filter traps.
void notice_attempts(bool is_folder_writable);

// Whether anything tried to write outside the temporary folder, open a socket or start a process since the
// last call.
bool take_forbidden_attempts();
// For one that was stopped before it reached the kernel.
void note_forbidden_attempt();

}  // namespace joulegate::sandbox

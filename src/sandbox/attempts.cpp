#include "sandbox/attempts.hpp"

#include <fmt/core.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <climits>
#include <csignal>
#include <cstring>

#include "support/error.hpp"
#include "support/process.hpp"

namespace joulegate::sandbox {
namespace {

// A signal handler has no context, so the counter of attempts sits at a fixed descriptor.
constexpr int attempts_descriptor = 63;

using Arguments = std::array<long, 5>;

#if defined(__x86_64__)
Arguments arguments_in(const mcontext_t& machine) {
  const auto& all = machine.gregs;
  return {all[REG_RDI], all[REG_RSI], all[REG_RDX], all[REG_R10], all[REG_R8]};
}
void set_result(mcontext_t& machine, long result) { machine.gregs[REG_RAX] = result; }
#elif defined(__aarch64__)
Arguments arguments_in(const mcontext_t& machine) {
  Arguments arguments{};
  std::memcpy(arguments.data(), machine.regs, sizeof arguments);
  return arguments;
}
void set_result(mcontext_t& machine, long result) { machine.regs[0] = result; }
#else
#error "The sandbox supports x86-64 and AArch64."
#endif

// A relative path does not count: in the project's build it would lead into the project.
bool is_in_temporary_folder(long argument, bool may_be_the_folder = false) {
  std::array<char, PATH_MAX> folder{};
  if (argument == 0 || ::getcwd(folder.data(), folder.size()) == nullptr) return false;
  std::string_view path = std::bit_cast<const char*>(argument);
  const std::string_view start = path.starts_with("/proc/") ? "/proc/self/cwd" : folder.data();
  if (!path.starts_with(start) || path.find("/..") != std::string_view::npos) return false;
  path.remove_prefix(start.size());
  return path.starts_with('/') && path.substr(1).starts_with(temporary_prefix) &&
         (may_be_the_folder || path.find('/', 1) != std::string_view::npos);
}

bool stays_in_temporary_folder(int call, const Arguments& given) {
  switch (call) {
#if defined(__x86_64__)
    case SYS_mkdir: return is_in_temporary_folder(given[0], true);
    case SYS_open:
    case SYS_rmdir:
    case SYS_unlink: return is_in_temporary_folder(given[0]);
    case SYS_rename: return is_in_temporary_folder(given[0]) && is_in_temporary_folder(given[1]);
#endif
    case SYS_mkdirat: return is_in_temporary_folder(given[1], true);
    case SYS_openat:
    case SYS_unlinkat: return is_in_temporary_folder(given[1]);
    case SYS_renameat:
    case SYS_renameat2: return is_in_temporary_folder(given[1]) && is_in_temporary_folder(given[3]);
    default: return false;
  }
}

void refuse(int /*signal*/, siginfo_t* /*info*/, void* context) {
  const int saved = errno;
  note_forbidden_attempt();
  errno = saved;
  set_result(static_cast<ucontext_t*>(context)->uc_mcontext, -EACCES);
}

void repeat_or_refuse(int signal, siginfo_t* info, void* context) {
  const int saved = errno;
  mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
  const Arguments given = arguments_in(machine);
  if (stays_in_temporary_folder(info->si_syscall, given)) {
    const long result =
        ::syscall(info->si_syscall, given[0], given[1], given[2], given[3], given[4], repeat_mark);
    set_result(machine, result < 0 ? -errno : result);
  } else {
    refuse(signal, info, context);
  }
  errno = saved;
}

}  // namespace

void notice_attempts(bool is_folder_writable) {
  const Descriptor counter(::eventfd(0, EFD_NONBLOCK));
  if (::dup2(counter.get(), attempts_descriptor) < 0) {
    throw JobError(fmt::format("cannot enter the sandbox (eventfd: {}). Raise the limit on open files.",
                               std::strerror(errno)));
  }
  struct sigaction action{};
  action.sa_sigaction = is_folder_writable ? repeat_or_refuse : refuse;
  action.sa_flags = SA_SIGINFO | SA_NODEFER;
  ::sigaction(SIGSYS, &action, nullptr);
}

bool take_forbidden_attempts() {
  eventfd_t count = 0;
  return ::eventfd_read(attempts_descriptor, &count) == 0;
}

void note_forbidden_attempt() { ::eventfd_write(attempts_descriptor, 1); }

}  // namespace joulegate::sandbox

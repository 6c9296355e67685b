#include "sandbox/sandbox.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstring>
#include <memory>

#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::sandbox {
namespace {

constexpr rlim_t largest_file = 1 << 20;

constexpr std::string_view harmless_calls =
    "read write readv writev pread64 pwrite64 close close_range lseek stat lstat fstat newfstatat statx "
    "statfs "
    "fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd fchdir flock "
    "dup "
    "dup2 dup3 pipe pipe2 socketpair poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl "
    "epoll_wait "
    "epoll_pwait eventfd2 mmap munmap mprotect mremap madvise msync mincore brk membarrier futex rseq "
    "set_robust_list set_tid_address arch_prctl rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend "
    "rt_sigtimedwait sigaltstack restart_syscall nanosleep clock_nanosleep clock_gettime clock_getres "
    "gettimeofday time times getrusage getrlimit sysinfo uname getrandom getcpu getpid getppid gettid getuid "
    "geteuid getgid getegid getgroups sched_yield sched_getaffinity sched_getparam sched_getscheduler "
    "getpriority getsockname exit exit_group";

// Landlock leaves some of these open even outside its writable folders.
constexpr std::string_view forbidden_calls =
    "socket connect bind fork vfork execveat truncate link linkat symlink symlinkat mknod mknodat chmod "
    "fchmod "
    "fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat setxattr lsetxattr fsetxattr "
    "kill";

[[noreturn]] void fail(std::string_view step, int cause) {
  throw JobError(fmt::format("cannot enter the sandbox ({}: {}). Run on a Linux kernel that allows seccomp.",
                             step, std::strerror(cause)));
}

long landlock_version() {
  return ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

void confine_files(const SandboxRules& rules) {
  if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) fail("no_new_privs", errno);
  if (!can_confine_reads()) return;
  constexpr std::uint64_t read = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;
  constexpr std::uint64_t everything = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
  const landlock_ruleset_attr handled{.handled_access_fs = everything};
  const Descriptor ruleset(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  if (!ruleset.is_open()) fail("Landlock", errno);
  const auto allow = [&](const fs::path& path, std::uint64_t in_folder, std::uint64_t on_file) {
    const Descriptor opened(::open(path.c_str(), O_PATH | O_CLOEXEC));
    if (!opened.is_open()) return;
    const landlock_path_beneath_attr rule{fs::is_directory(path) ? in_folder : on_file, opened.get()};
    if (::syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
      fail("Landlock", errno);
    }
  };
  for (const fs::path& path : rules.readable) allow(path, read | LANDLOCK_ACCESS_FS_READ_DIR, read);
  for (const fs::path& path : rules.writable) allow(path, everything, read | LANDLOCK_ACCESS_FS_WRITE_FILE);
  if (::syscall(SYS_landlock_restrict_self, ruleset.get(), 0) != 0) fail("Landlock", errno);
}

// A launcher goes on to exec a JVM that may write its results, and has no handler to notice attempts.
void confine_system_calls(bool is_launcher) {
  // ENOSYS makes the C library fall back from newer calls, such as clone3, to ones that can be inspected.
  const std::unique_ptr<void, void (*)(void*)> filter(::seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                                                      ::seccomp_release);
  const auto add = [&](std::uint32_t action, std::string_view names, std::vector<scmp_arg_cmp> when = {}) {
    for (const std::string& name : split(names, ' ')) {
      const int number = ::seccomp_syscall_resolve_name(name.c_str());
      if (number < 0) continue;  // not on this architecture
      const int result = ::seccomp_rule_add_array(filter.get(), action, number, when.size(), when.data());
      if (result != 0) fail(name, -result);
    }
  };
  const auto masked = [](unsigned argument, std::uint64_t mask, std::uint64_t value) {
    return scmp_arg_cmp{argument, SCMP_CMP_MASKED_EQ, mask, value};
  };
  const std::uint32_t refuse = is_launcher ? SCMP_ACT_ERRNO(EACCES) : SCMP_ACT_TRAP;
  add(SCMP_ACT_ALLOW, harmless_calls);
  add(refuse, forbidden_calls);
  add(is_launcher ? SCMP_ACT_ALLOW : refuse, "execve creat ftruncate fsync fdatasync");
  const scmp_arg_cmp is_repeated{5, SCMP_CMP_EQ, repeat_mark, 0}, is_first{5, SCMP_CMP_NE, repeat_mark, 0};
  if (is_launcher) add(SCMP_ACT_ALLOW, repeatable_calls);
  if (!is_launcher) add(refuse, repeatable_calls, {is_first});
  const bool may_repeat = !is_launcher && can_confine_reads();
  if (may_repeat) add(SCMP_ACT_ALLOW, repeatable_calls, {is_repeated});
  add(SCMP_ACT_ALLOW, "clone", {masked(0, CLONE_THREAD, CLONE_THREAD)});
  add(refuse, "clone", {masked(0, CLONE_THREAD, 0)});
  add(SCMP_ACT_ALLOW, "tgkill", {{0, SCMP_CMP_EQ, static_cast<scmp_datum_t>(::getpid()), 0}});
  add(SCMP_ACT_ALLOW, "sendto", {{4, SCMP_CMP_EQ, 0, 0}});  // only to the other end of a socket pair
  add(refuse, "tgkill", {{0, SCMP_CMP_NE, static_cast<scmp_datum_t>(::getpid()), 0}});
  add(refuse, "tkill sendmsg fchmodat2");
  // Not F_SETOWN and its kin, by which a descriptor signals another process.
  for (const int command :
       {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW}) {
    add(SCMP_ACT_ALLOW, "fcntl", {{1, SCMP_CMP_EQ, static_cast<scmp_datum_t>(command), 0}});
  }
  add(SCMP_ACT_ALLOW, "prlimit64", {{0, SCMP_CMP_EQ, 0, 0}});
  // On Arm, a JVM asks for the length of its vectors, and older ones crash without an answer.
  for (const int option : {PR_SET_NAME, PR_SVE_GET_VL, PR_SVE_SET_VL})
    add(SCMP_ACT_ALLOW, "prctl", {{0, SCMP_CMP_EQ, static_cast<scmp_datum_t>(option), 0}});
  for (const auto& [name, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    if (is_launcher) {
      add(SCMP_ACT_ALLOW, name);
      continue;
    }
    add(SCMP_ACT_ALLOW, name, {masked(flags, O_WRONLY | O_RDWR | O_CREAT | O_TRUNC, 0)});
    for (const int bit : {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC})
      add(refuse, name, {masked(flags, bit, bit), is_first});
    // Not O_TRUNC alone, which an early Landlock allows on any file that can be read.
    for (const int bit : {O_WRONLY, O_RDWR}) {
      if (may_repeat) add(SCMP_ACT_ALLOW, name, {masked(flags, O_ACCMODE, bit), is_repeated});
    }
  }
  if (const int result = ::seccomp_load(filter.get()); result != 0) fail("seccomp", -result);
}

}  // namespace

SandboxRules jvm_rules(const Jdk& jdk, const std::vector<fs::path>& class_path) {
  SandboxRules rules{.readable = class_path};
  for (const char* path :
       {"/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/localtime", "/etc/timezone",
        "/usr/share/zoneinfo", "/dev/null", "/dev/random", "/dev/urandom", "/proc/self", "/proc/cpuinfo",
        "/proc/meminfo", "/proc/stat", "/proc/cgroups", "/sys/devices/system/cpu", "/sys/fs/cgroup"}) {
    rules.readable.emplace_back(path);
  }
  rules.readable.push_back(jdk.home);
  // Distributions link a JDK's configuration into /etc, and conda-forge's finds libraries by relative paths.
  std::error_code ignored;
  for (const char* folder : {"conf", "lib", "jre/lib"}) {
    for (const auto& entry : fs::recursive_directory_iterator(jdk.home / folder, ignored)) {
      if (entry.is_symlink()) rules.readable.push_back(entry.path());
    }
  }
  for (const fs::path& prefix : {jdk.home, jdk.home.parent_path().parent_path()}) {
    if (fs::exists(prefix / "conda-meta", ignored)) rules.readable.push_back(prefix / "lib");
  }
  return rules;
}

bool can_confine_reads() { return landlock_version() >= 1; }

void enter_sandbox(const std::vector<fs::path>& readable, const fs::path& temporary) {
  fs::current_path(temporary.parent_path());
  notice_attempts(can_confine_reads());
  const rlimit no_core{0, 0}, small_files{largest_file, largest_file};
  ::setrlimit(RLIMIT_CORE, &no_core);
  ::setrlimit(RLIMIT_FSIZE, &small_files);
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  confine_files({readable, {temporary}});
  confine_system_calls(false);
}

Command sandboxed(Command command, const SandboxRules& rules, const fs::path& launcher) {
  std::vector<std::string> prefix{launcher.string(), std::string(sandbox_flag)};
  for (const fs::path& path : rules.readable) prefix.push_back("r" + fs::absolute(path).string());
  for (const fs::path& path : rules.writable) prefix.push_back("w" + fs::absolute(path).string());
  prefix.emplace_back("--");
  command.arguments.insert(command.arguments.begin(), prefix.begin(), prefix.end());
  return command;
}

int sandbox_main(const std::vector<std::string>& arguments) {
  SandboxRules rules;
  auto next = arguments.begin();
  for (; next != arguments.end() && *next != "--" && !next->empty(); ++next) {
    (next->front() == 'w' ? rules.writable : rules.readable).emplace_back(next->substr(1));
  }
  if (arguments.end() - next < 2) return 2;
  std::vector<std::string> words(next + 1, arguments.end());
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  try {
    confine_files(rules);
    confine_system_calls(true);
    ::execv(argv[0], argv.data());
    fmt::print(stderr, "cannot start {} in the sandbox: {}.\n", argv[0], std::strerror(errno));
  } catch (const JobError& error) {
    fmt::print(stderr, "{}\n", error.what());
  }
  return 126;
}

}  // namespace joulegate::sandbox

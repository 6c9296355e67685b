#include "support/process_tree.hpp"

#include <sys/resource.h>

#include <ctime>
#include <fstream>
#include <sstream>

namespace joulegate {
namespace {

fs::path folder_of(pid_t process) { return fs::path("/proc") / std::to_string(process); }

double waited_for_seconds(pid_t process) {
  if (process == ::getpid()) {
    rusage usage{};
    ::getrusage(RUSAGE_CHILDREN, &usage);
    return cpu_seconds_in(usage);
  }
  constexpr int children_user_time = 16;
  return seconds_in_stat(folder_of(process) / "stat", children_user_time);
}

}  // namespace

double seconds_in_stat(const fs::path& file, int user_time_field) {
  std::ostringstream stat;
  stat << std::ifstream(file).rdbuf();
  // The program's name is the second field, and may hold anything.
  const std::string text = stat.str();
  std::istringstream fields(text.substr(text.rfind(')') + 1));
  std::string skipped;
  for (int field = 3; field < user_time_field; ++field) fields >> skipped;
  double user = 0;
  double system = 0;
  fields >> user >> system;
  return (user + system) / static_cast<double>(::sysconf(_SC_CLK_TCK));
}

double descendants_cpu_seconds(pid_t process) {
  double seconds = waited_for_seconds(process);
  std::error_code gone;
  fs::directory_iterator thread(folder_of(process) / "task", gone);
  for (; !gone && thread != fs::directory_iterator(); thread.increment(gone)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;)
      seconds += cpu_seconds_of(child).value_or(0) + descendants_cpu_seconds(child);
  }
  return seconds;
}

double tree_cpu_seconds() { return own_cpu_seconds() + descendants_cpu_seconds(::getpid()); }

int run_in_foreground(Command command) {
  command.shares_terminal = true;
  Process process(command, {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO});
  process.wait_for_exit();
  return process.finish();
}

}  // namespace joulegate

#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <ctime>

#include "support/error.hpp"
#include "support/keeper.hpp"
#include "support/text.hpp"

namespace joulegate {
namespace {

constexpr std::size_t output_limit = 8 << 20;

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

double to_seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

// Runs between fork and exec, so it must not allocate.
void install_descriptors(std::vector<int>& descriptors, int& failure_pipe) {
  const int count = static_cast<int>(descriptors.size());
  failure_pipe = ::fcntl(failure_pipe, F_DUPFD_CLOEXEC, count);
  for (int& source : descriptors) {
    source = ::fcntl(source < 0 ? ::open("/dev/null", O_RDWR | O_CLOEXEC) : source, F_DUPFD_CLOEXEC, count);
  }
  for (int target = 0; target < count; ++target) ::dup2(descriptors[target], target);
  ::close_range(count, ~0U, CLOSE_RANGE_CLOEXEC);
}

}  // namespace

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw JobError(
        fmt::format("cannot open a pipe: {}. Raise the limit on open files.", std::strerror(errno)));
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Process::Process(const Command& command, const std::vector<int>& descriptors) : daemons_(command.daemons) {
  const std::string& name = command.arguments.at(0);
  const std::optional<fs::path> program =
      name.find('/') == std::string::npos ? find_program(name, command.environment) : fs::path(name);
  if (!program) throw JobError(fmt::format("cannot start {}: it is not on PATH. Install it.", name));

  std::vector<std::string> arguments = command.arguments;
  Environment environment = command.environment;
  if (!command.directory.empty()) {
    environment.erase("OLDPWD");
    if (environment.contains("PWD")) environment["PWD"] = fs::absolute(command.directory);
  }
  std::vector<std::string> variables;
  variables.reserve(environment.size());
  for (const auto& [key, value] : environment) variables.push_back(key + "=" + value);
  const std::vector<char*> argv = null_terminated(arguments);
  const std::vector<char*> envp = null_terminated(variables);
  std::vector<int> sources = descriptors;
  Pipe failure = open_pipe();

  keeper_ = std::make_shared<Keeper>([&] {
    if (!command.shares_terminal) ::setpgid(0, 0);
    ::signal(SIGPIPE, SIG_DFL);
    int failure_pipe = failure.writer.get();
    install_descriptors(sources, failure_pipe);
    if (command.directory.empty() || ::chdir(command.directory.c_str()) == 0) {
      ::execve(program->c_str(), argv.data(), envp.data());
    }
    const int cause = errno;
    ::_exit(::write(failure_pipe, &cause, sizeof cause) < 0 ? 126 : 127);
  });
  id_ = keeper_->child();
  failure.writer.close();
  if (int cause = 0; ::read(failure.reader.get(), &cause, sizeof cause) > 0) {
    finish();
    throw JobError(fmt::format("cannot start {}: {}. Check that it exists and is executable.", name,
                               std::strerror(cause)));
  }
}

Process::~Process() { finish(); }

bool Process::has_exited() const { return id_ < 0 || keeper_->child_exits_within(0); }

void Process::wait_for_exit() const {
  while (id_ > 0 && !keeper_->child_exits_within(-1)) {
  }
}

double Process::cpu_seconds() const { return id_ > 0 ? cpu_seconds_of(id_).value_or(0) : final_cpu_seconds_; }

int Process::finish() {
  if (id_ < 0) return exit_code_;
  const auto [status, usage, has_survivors] = keeper_->end_child();
  id_ = -1;
  if (has_survivors && daemons_ != nullptr) daemons_->push_back(keeper_);
  keeper_.reset();
  final_cpu_seconds_ = cpu_seconds_in(usage);
  exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return exit_code_;
}

ProcessResult run_process(const Command& command) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  Pipe output = open_pipe();
  Process process(command, {-1, output.writer.get(), output.writer.get()});
  output.writer.close();

  ProcessResult result;
  std::array<char, 65536> buffer;
  // A descendant may hold the pipe open, so the child's exit ends the wait, not the end of its output.
  for (std::size_t read_after_exit = 0; read_after_exit < output_limit;) {
    const bool exited = process.has_exited();
    result.timed_out = !exited && command.timeout && Clock::now() - start > *command.timeout;
    if (result.timed_out) break;
    pollfd watched{.fd = output.reader.get(), .events = POLLIN};
    const int patience_ms = output.reader.is_open() ? 50 : 1;
    if (::poll(&watched, 1, exited ? 0 : patience_ms) <= 0) {
      if (exited) break;
      continue;
    }
    const ssize_t count = ::read(output.reader.get(), buffer.data(), buffer.size());
    if (count == 0) output.reader.close();
    if (count <= 0) continue;
    result.output.append(buffer.data(), count);
    if (exited) read_after_exit += count;
    if (result.output.size() > 2 * output_limit) result.output.erase(0, output_limit);
  }
  if (result.output.size() > output_limit) result.output.erase(0, result.output.size() - output_limit);
  result.exit_code = process.finish();
  result.cpu_seconds = process.cpu_seconds();
  result.wall_seconds = std::chrono::duration<double>(Clock::now() - start).count();
  return result;
}

std::optional<fs::path> find_program(const std::string& name, const Environment& environment) {
  const auto path = environment.find("PATH");
  if (path == environment.end()) return std::nullopt;
  for (const std::string& folder : split(path->second, ':')) {
    const fs::path candidate = fs::path(folder) / name;
    if (::access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate))
      return fs::absolute(candidate);
  }
  return std::nullopt;
}

double seconds_on(clockid_t clock) {
  timespec now{};
  ::clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double own_cpu_seconds() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

std::optional<double> cpu_seconds_of(pid_t process) {
  clockid_t clock{};
  return ::clock_getcpuclockid(process, &clock) == 0 ? std::optional(seconds_on(clock)) : std::nullopt;
}

double cpu_seconds_in(const rusage& usage) { return to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime); }

}  // namespace joulegate

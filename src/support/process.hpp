// Starts child processes without a shell. Nothing that a child starts outlives it or its parent, and it never
// inherits a token.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/descriptor.hpp"
#include "support/environment.hpp"
#include "support/files.hpp"

namespace joulegate {

class Keeper;

// Processes that have outlived the command that started them. They end with this value.
using Daemons = std::vector<std::shared_ptr<Keeper>>;

struct Command {
  std::vector<std::string> arguments;  // the first is the program, looked up in PATH
  fs::path directory;                  // empty: this process's
  Environment environment = without_tokens(current_environment());
  std::optional<std::chrono::milliseconds> timeout;
  bool shares_terminal = false;  // it stays in this process's group, so that it gets input and Ctrl-C
  Daemons* daemons = nullptr;    // if set, descendants that left its process group live on there
};

struct ProcessResult {
  int exit_code = 0;  // 128 + N after signal N
  bool timed_out = false;
  std::string output;      // standard output and error, interleaved; the last 8 MiB
  double cpu_seconds = 0;  // with the descendants that it waited for
  double wall_seconds = 0;

  bool succeeded() const { return exit_code == 0 && !timed_out; }
};

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

// Children inherit neither end, unless it is handed to them.
Pipe open_pipe();

// A running child in a process group of its own. Destroying it kills it and all its descendants.
class Process {
 public:
  // The child gets descriptors[i] as its descriptor i, and no others; -1 stands for /dev/null.
  // Throws JobError if the program cannot be started.
  Process(const Command& command, const std::vector<int>& descriptors);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Negative after finish().
  pid_t id() const { return id_; }
  bool has_exited() const;
  void wait_for_exit() const;
  // Of all its threads so far; the final figure after finish().
  double cpu_seconds() const;
  // Kills what is left of it and its descendants, and returns the child's exit code.
  int finish();

 private:
  std::shared_ptr<Keeper> keeper_;
  Daemons* daemons_;
  pid_t id_ = -1;
  int exit_code_ = 0;
  double final_cpu_seconds_ = 0;
};

ProcessResult run_process(const Command& command);

std::optional<fs::path> find_program(const std::string& name, const Environment& environment);

double seconds_on(clockid_t clock);
// Of all threads of this process, without its children.
double own_cpu_seconds();
// The same for another process; none if it is gone.
std::optional<double> cpu_seconds_of(pid_t process);
double cpu_seconds_in(const rusage& usage);

}  // namespace joulegate

#include "testrun/jit_time.hpp"

#include <algorithm>
#include <fstream>

#include "support/process_tree.hpp"

namespace joulegate::testrun {
namespace {

// gVisor has no "schedstat", and counts only whole ticks.
double seconds_of(const fs::path& thread) {
  constexpr int user_time = 14;
  double nanoseconds = 0;
  return std::ifstream(thread / "schedstat") >> nanoseconds ? nanoseconds * 1e-9
                                                            : seconds_in_stat(thread / "stat", user_time);
}

}  // namespace

bool JitTime::is_compiler(const fs::path& thread) {
  if (seconds_by_thread_.contains(thread.filename())) return true;
  int& looks = looks_by_thread_[thread.filename()];
  if (looks == most_looks) return false;
  ++looks;
  std::string name;
  std::getline(std::ifstream(thread / "comm"), name);
  return name.starts_with("C1 Compiler") || name.starts_with("C2 Compiler");
}

double JitTime::seconds() {
  std::error_code gone;
  fs::directory_iterator thread(threads_, gone);
  for (; !gone && thread != fs::directory_iterator(); thread.increment(gone)) {
    if (!is_compiler(thread->path())) continue;
    double& seconds = seconds_by_thread_[thread->path().filename()];
    seconds = std::max(seconds, seconds_of(thread->path()));
  }
  double sum = 0;
  for (const auto& [id, thread_seconds] : seconds_by_thread_) sum += thread_seconds;
  return sum;
}

}  // namespace joulegate::testrun

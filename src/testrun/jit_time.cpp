#include "testrun/jit_time.hpp"

#include <fstream>

namespace joulegate::testrun {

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
  fs::directory_iterator thread(fs::path("/proc") / std::to_string(jvm_) / "task", gone);
  for (; !gone && thread != fs::directory_iterator(); thread.increment(gone)) {
    if (!is_compiler(thread->path())) continue;
    if (double nanoseconds = 0; std::ifstream(thread->path() / "schedstat") >> nanoseconds)
      seconds_by_thread_[thread->path().filename()] = nanoseconds * 1e-9;
  }
  double sum = 0;
  for (const auto& [id, thread_seconds] : seconds_by_thread_) sum += thread_seconds;
  return sum;
}

}  // namespace joulegate::testrun

// The CPU time that a JVM spends on compiling.
#pragma once

#include <sys/types.h>

#include <map>
#include <string>

#include "support/files.hpp"

namespace joulegate::testrun {

// Follows HotSpot's compiler threads by their names. A JVM that does not name its threads shows none.
class JitTime {
 public:
  explicit JitTime(pid_t jvm, const fs::path& processes = "/proc")
      : threads_(processes / std::to_string(jvm) / "task") {}

  // So far. It never decreases, also when a thread ends.
  double seconds();

 private:
  static constexpr int most_looks = 20;  // a new thread gets its name a moment after its start

  bool is_compiler(const fs::path& thread);

  fs::path threads_;
  std::map<std::string, int> looks_by_thread_;
  std::map<std::string, double> seconds_by_thread_;
};

}  // namespace joulegate::testrun

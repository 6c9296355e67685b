// What all workers of one call share: the embedded jars on disk, and the count of their CPU time.
#pragma once

#include <atomic>
#include <list>
#include <map>
#include <mutex>

#include "generator/worker/worker.hpp"

namespace joulegate::generator {

enum class Role {
  Search,
  SearchCosts,  // on the counted JDK
  Validate,
  // Each with another date, locale, time zone, encoding and hash order.
  ValidateInTheEast,
  ValidateInTheWest,  // and as if on Windows
};

// Safe to use from several threads.
class WorkerLauncher {
 public:
  WorkerLauncher(Jdk jdk, fs::path worker_program, bytecode::JarIndex jars = {}, CountedJdk counted_jdk = {});

  const Jdk& jdk() const { return jdk_; }
  // The answer is kept, as it takes a look into every class file.
  bool uses_preview(const std::vector<fs::path>& class_path);

  // The worker must be gone before the launcher.
  std::shared_ptr<Worker> start(Role role, const TargetGroup& group);
  // Of all workers, past and present.
  double cpu_seconds();

 private:
  // The jars that generated tests compile against, ahead of the project's own.
  std::vector<fs::path> test_class_path(const TargetGroup& group) const;

  Jdk jdk_;
  fs::path worker_program_;
  CountedJdk counted_jdk_;
  TempDir folder_;
  std::atomic<int> started_ = 0;  // each worker has a folder of its own
  std::vector<fs::path> own_jars_;
  std::vector<fs::path> junit_jars_;
  std::mutex mutex_;
  bytecode::JarIndex jars_;
  std::map<std::vector<fs::path>, bool> uses_preview_;
  std::list<Worker> workers_;
  double past_cpu_seconds_ = 0;
};

}  // namespace joulegate::generator

#include "job/suites.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace joulegate::job {

GenerationRequest generation_request(const config::Settings& settings, const Jdk& jdk,
                                     std::vector<TargetGroup> groups) {
  return {.jdk = jdk,
          .groups = std::move(groups),
          .budget = settings.generation.budget.value,
          .seed = settings.run.seed.value,
          .jobs = settings.run.jobs.value,
          .policy = settings.generation.policy.value};
}

int affordable_jobs() {
  constexpr long bytes_per_job = 800L << 20;
  cpu_set_t cores;
  long jobs = ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  jobs = std::min(jobs, ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE) / bytes_per_job);
  // A container's limits; "max" reads as none.
  if (long quota = 0, period = 0; std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0)
    jobs = std::min(jobs, (quota + period - 1) / period);
  if (long bytes = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> bytes)
    jobs = std::min(jobs, bytes / bytes_per_job);
  return static_cast<int>(std::max(jobs, 1L));
}

std::optional<std::string> read_if_present(const fs::path& file) {
  std::error_code missing;
  if (!fs::exists(file, missing)) return std::nullopt;
  return read_file(file);
}

bool may_replace(ClassResult& result, const std::optional<std::string>& present) {
  if (result.status != ClassStatus::Generated && result.status != ClassStatus::Refreshed) return false;
  if (!present || is_generated_suite(*present)) return true;
  withdraw(result, ClassStatus::Skipped,
           suite_path(result.name).string() + " was not written by joulegate; rename it to get a suite");
  return false;
}

void withdraw(ClassResult& result, ClassStatus status, std::string reason) {
  result.status = status;
  result.reason = std::move(reason);
  result.tests = result.new_tests = 0;
  result.repairs.clear();
  result.source.clear();
}

}  // namespace joulegate::job

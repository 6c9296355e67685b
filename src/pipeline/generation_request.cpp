#include "pipeline/generation_request.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace joulegate::pipeline {

GenerationRequest generation_request(const config::Settings& settings, const Jdk& jdk,
                                     std::vector<TargetGroup> groups) {
  return {.jdk = jdk,
          .groups = std::move(groups),
          .budget = settings.generation.budget.value,
          .seed = settings.run.seed.value,
          .jobs = settings.run.jobs.value,
          .policy = settings.generation.policy.value,
          .assertions = settings.generation.assertions.value,
          .mocks = settings.generation.mocks.value};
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

}  // namespace joulegate::pipeline

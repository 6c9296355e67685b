#include "job/suites.hpp"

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

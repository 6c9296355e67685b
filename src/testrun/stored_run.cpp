#include "testrun/stored_run.hpp"

#include <nlohmann/json.hpp>

#include "support/checked_file.hpp"

namespace joulegate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Work, bytecodes, allocated_bytes, system_calls, statements)

namespace testrun {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestName, root, owner, method)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Frame, method, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Repetition, statement, frames, longest, repeats)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestCounts, work, main_bytecodes, cpu_seconds, start, loading,
                                   other_cpu_seconds, methods, files, repetitions, starts_process)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunCounts, methods, tests, shared_methods, shared_files, untraced_roots,
                                   uncountable, coverage, loading_seconds, busy_threads)

namespace {

// Without a failure's message, which could hold a secret.
using StoredResult = std::tuple<TestName, TestStatus, bool>;

}  // namespace

// CBOR takes JaCoCo's bytes as they are.
void store_run(const fs::path& file, const TestRun& run) {
  std::vector<StoredResult> results;
  results.reserve(run.findings.size());
  for (const auto& [test, finding] : run.findings)
    results.emplace_back(test, finding.result.status, finding.result.flaky);
  std::map<TestName, std::int64_t> times;
  for (const auto& [test, time] : run.times) times[test] = time.count();
  std::string bytes;
  nlohmann::json::to_cbor(
      {{"results", results}, {"times", times}, {"cpu_seconds", run.cpu_seconds}, {"counts", *run.counts}},
      bytes);
  write_checked(file, bytes);
}

std::optional<TestRun> load_run(const fs::path& file) {
  const std::optional<std::string> bytes = read_checked(file);
  if (!bytes) return std::nullopt;
  const nlohmann::json stored = nlohmann::json::from_cbor(*bytes);
  TestRun run{.cpu_seconds = stored.at("cpu_seconds"), .counts = stored.at("counts").get<RunCounts>()};
  for (const auto& [test, status, flaky] : stored.at("results").get<std::vector<StoredResult>>())
    run.findings[test].result = {.status = status, .flaky = flaky};
  for (const auto& [test, time] : stored.at("times").get<std::map<TestName, std::int64_t>>())
    run.times[test] = std::chrono::milliseconds(time);
  return run;
}

}  // namespace testrun
}  // namespace joulegate

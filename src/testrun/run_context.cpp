#include "testrun/run_context.hpp"

#include <algorithm>
#include <cmath>

#include "jvm/embedded.hpp"
#include "work/counted_jdk.hpp"

namespace joulegate::testrun {

namespace {

// A smaller slowdown is left to the comparison, which also names its cause.
constexpr double least_slowdown_of_a_hang = 20;
// For a busy machine, and for loading classes.
constexpr std::chrono::seconds grace_before_a_hang(10);

double slowdown_beyond(const Limits& limits) {
  double allowed = std::max(limits.max_increase, limits.max_call_increase);
  for (const ScopedBudget& budget : limits.budgets)
    allowed = std::max(allowed, budget.max_increase.value_or(0));
  for (const Acceptance& entry : limits.accepted) allowed = std::max(allowed, entry.up_to);
  return std::max(least_slowdown_of_a_hang, 2 * (1 + allowed));
}

}  // namespace

RunContext::RunContext(const MeasureRequest& request, energy::Meter& chosen_meter, Progress progress)
    : jdk(request.jdk),
      settings(request.settings),
      sandbox_launcher(request.sandbox_launcher),
      slowdown_of_a_hang(slowdown_beyond(request.limits)),
      meter(chosen_meter),
      deadline_(Clock::now() + settings.timeout),
      progress_(std::move(progress)),
      scratch_(fs::absolute(fs::temp_directory_path())),
      caches_(request.caches) {
  if (caches_.counted_jdk.empty()) caches_.counted_jdk = scratch_.path() / "jdk";
  fs::create_directories(exchange_folder());
}

std::string RunContext::why_out_of_time() const {
  return Clock::now() < deadline_ && allowance ? "the budget for measuring is spent; raise [measure] budget"
                                               : "the time for measuring ran out; raise [measure] timeout";
}

std::chrono::milliseconds RunContext::time_left() const {
  return std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now());
}

std::chrono::milliseconds RunContext::longest_after(std::chrono::milliseconds on_base) const {
  const double slowed = std::min(static_cast<double>(on_base.count()) * slowdown_of_a_hang,
                                 static_cast<double>(settings.timeout.count()));
  return grace_before_a_hang + std::chrono::milliseconds(std::llround(slowed));
}

const fs::path& RunContext::jar(const std::string& name) {
  fs::path& path = jars_[name];
  if (path.empty()) path = jvm::extract_jar(name, scratch_.path() / "jars");
  return path;
}

const CountedJdk& RunContext::counted_jdk() {
  if (!counted_jdk_) counted_jdk_ = work::counted_jdk(jdk, jar("joulegate-runner"), caches_.counted_jdk);
  return *counted_jdk_;
}

work::LibraryClasses& RunContext::library_classes() {
  if (!library_classes_)
    library_classes_.emplace(caches_.base_runs.empty() ? "" : caches_.base_runs / "classes");
  return *library_classes_;
}

fs::path RunContext::new_path(const std::string& name) {
  return scratch_.path() / (std::to_string(++paths_) + "-" + name);
}

fs::path RunContext::new_exchange_path(const std::string& name) {
  return exchange_folder() / new_path(name).filename();
}

void RunContext::tell(const std::string& step) const {
  if (progress_) progress_(step);
}

void RunContext::warn(const std::string& sentence) {
  if (std::ranges::count(warnings_, sentence) == 0) warnings_.push_back(sentence);
}

}  // namespace joulegate::testrun

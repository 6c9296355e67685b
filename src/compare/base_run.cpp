#include "compare/base_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compare/counting.hpp"
#include "support/text.hpp"
#include "testrun/stored_run.hpp"

namespace joulegate::compare {
namespace {

// The folder stands for the tree, the JDK and the settings. What can differ all the same is a snapshot's jar.
fs::path stored_file(const MeasureRequest& request, const Module& module) {
  if (request.caches.base_runs.empty()) return {};
  std::uint64_t hash = stable_hash(module.id + "\n" + join(module.libraries, "\n"));
  for (const fs::path& entry : module.dependencies) {
    if (entry.filename().native().find("SNAPSHOT") != std::string::npos && fs::is_regular_file(entry) &&
        !is_inside(entry, request.base->build_root))
      hash = stable_hash(read_file(entry), hash);
  }
  return request.caches.base_runs / fmt::format("{:016x}.run", hash);
}

}  // namespace

BaseRun run_base(RunContext& context, const MeasureRequest& request, const Module& module,
                 const std::vector<std::string>& watched_classes) {
  BaseRun base{ModuleTests(context, module, "the base")};
  const fs::path file = stored_file(request, module);
  if (std::optional<TestRun> stored = file.empty() ? std::nullopt : testrun::load_run(file)) {
    stored->joules = stored->cpu_seconds * context.meter.joules_per_cpu_second();
    base.outcome = base.tests.take_counted(std::move(*stored), watched_classes);
    base.is_stored = true;
    return base;
  }
  context.tell(fmt::format("running the tests of {} on the base", module.id));
  TestRun run =
      try_counting(context, base.tests.subject(),
                   {base.tests.plans(), testrun::classes_to_cover(module, {}), request.base->build_root});
  if (!run.finished()) {
    base.outcome = base.tests.run(watched_classes, false);
    warn_if_only_counting_failed(context, base.tests, run.fault);
    return base;
  }
  if (!file.empty()) {
    testrun::store_run(file, run);
    context.library_classes().save();
  }
  base.outcome = base.tests.take_counted(std::move(run), watched_classes);
  return base;
}

void forget_if_outdated(const MeasureRequest& request, const BaseRun& base, const TestRun& on_head) {
  const auto is_mended = [&](const auto& each) {
    return each.second.result.failed() && testrun::passed(on_head.findings, each.first);
  };
  if (base.is_stored && std::ranges::any_of(base.tests.last_run().findings, is_mended))
    fs::remove(stored_file(request, base.tests.subject().module));
}

}  // namespace joulegate::compare

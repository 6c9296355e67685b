#include "testrun/run_counts.hpp"

#include <algorithm>

#include "support/vectors.hpp"

namespace joulegate::testrun {

void RunCounts::add(RunCounts more) {
  const int methods_before = static_cast<int>(methods.size());
  append(methods, more.methods);
  for (auto& [test, its] : more.tests) {
    for (int& method : its.methods) method += methods_before;
    const auto [known, is_new] = tests.try_emplace(test, its);
    if (is_new) continue;
    // The framework's own work, which every JVM has.
    TestCounts& sum = known->second;
    for (const auto part : {&TestCounts::work, &TestCounts::start, &TestCounts::loading})
      sum.*part += its.*part;
    sum.main_bytecodes += its.main_bytecodes;
    sum.cpu_seconds += its.cpu_seconds;
    sum.other_cpu_seconds += its.other_cpu_seconds;
    append(sum.methods, its.methods);
    sum.files.merge(its.files);
  }
  for (const int method : more.shared_methods) shared_methods.insert(method + methods_before);
  shared_files.merge(more.shared_files);
  untraced_roots.merge(more.untraced_roots);
  uncountable.merge(more.uncountable);
  for (const auto& [root, data] : more.coverage) coverage[root] += data;
  loading_seconds += more.loading_seconds;
  busy_threads = std::max(busy_threads, more.busy_threads);
}

}  // namespace joulegate::testrun

#include "budget/prices.hpp"

#include <algorithm>

namespace joulegate::budget {
namespace {

// In CPU-seconds at a pace of 1, on JDK 17 and beside another busy job. An idle machine needs a third less.
constexpr double compiler_and_jvms = 0.95;
constexpr double to_start_mockito = 0.7, to_start_assertj = 0.1;
constexpr double per_jar = 0.0007;
constexpr double per_junit4_test = 0.0065, per_junit5_test = 0.0075;  // its assertions have more overloads
constexpr double per_test_with_mocks = 0.012;
constexpr double worker_start = 0.1;
constexpr double least_search = 0.08, least_large_suite = 0.65;

constexpr double later_jdks = 1.15;

}  // namespace

double Prices::least_for(const Subject& subject) const {
  return least_search +
         (subject.needs_search() ? std::min(per_test * subject.share.complexity, least_large_suite) : 0);
}

Prices prices_for(const TargetGroup& group, generator::Conventions conventions, int jdk_version,
                  double pace) {
  const double scale = pace * (jdk_version > 17 ? later_jdks : 1);
  const double validation = compiler_and_jvms + per_jar * static_cast<double>(group.class_path.size()) +
                            (conventions.uses_mockito ? to_start_mockito : 0) +
                            (conventions.uses_assertj ? to_start_assertj : 0);
  const double per_test = (group.framework == TestFramework::JUnit5 ? per_junit5_test : per_junit4_test) +
                          (conventions.uses_mockito ? per_test_with_mocks : 0);
  return {.validation = scale * validation,
          .per_test = scale * per_test,
          .worker = scale * worker_start,
          .least_search = scale * least_search,
          .least_large_suite = scale * least_large_suite};
}

}  // namespace joulegate::budget

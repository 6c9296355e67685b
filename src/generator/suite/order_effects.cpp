#include "generator/suite/order_effects.hpp"

#include <numeric>

namespace joulegate::generator {
namespace {

constexpr int most_orders = 30;

// False if the test no longer ends as it did.
bool keep_what_holds(RecordedTest& recorded, Executor& executor, std::string& exception) {
  const std::vector<Check> checks = checks_of(recorded.assertions);
  const Observation seen = executor.observe(recorded.test, checks, first_run_fuel);
  if (exception.empty()) exception = seen.exception;
  if (seen.ending != (recorded.exception != nullptr ? Ending::Threw : Ending::Returned) ||
      seen.executed != length(recorded.test) || seen.exception != exception) {
    return false;
  }
  if (!std::ranges::equal(recorded.message, seen.message)) recorded.message.clear();
  for (std::size_t i = checks.size(); i-- > 0;) {
    Value& value = recorded.assertions[i].value;
    const bool was_definite = value.is_definite() && value.kind != Value::Kind::Calls;
    value = common_part(value, seen.values[i]);
    if (value.kind == Value::Kind::Unknown || (was_definite && !value.is_definite()))
      recorded.assertions.erase(recorded.assertions.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return true;
}

}  // namespace

void drop_order_effects(std::vector<RecordedTest>& tests, Executor& executor, Random& random,
                        const HasTime& has_time) {
  std::vector<std::size_t> order(tests.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::string> exceptions(tests.size());
  for (int round = 0; round < most_orders && has_time(); ++round) {
    random.shuffle(order);
    for (const std::size_t i : order) {
      if (!tests[i].test.empty() && !keep_what_holds(tests[i], executor, exceptions[i]))
        tests[i].test.clear();
    }
  }
  std::erase_if(tests, [](const RecordedTest& recorded) { return recorded.test.empty(); });
}

}  // namespace joulegate::generator

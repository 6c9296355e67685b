#include "generator/suite/final_recording.hpp"

#include <algorithm>

#include "generator/suite/expected_assertions.hpp"
#include "generator/suite/selection.hpp"

namespace joulegate::generator {
namespace {

constexpr std::size_t shortest_stated_text = 5;
constexpr std::size_t longest_stated_message = 160;

// Validation makes an assertion on a text accept both decimal marks.
bool differ_in_decimal_mark(const Value& a, const Value& b) {
  const auto with_point = [](std::int64_t letter) { return letter == ',' ? std::int64_t{'.'} : letter; };
  return a.kind == Value::Kind::Text && b.kind == a.kind &&
         std::ranges::equal(a.items, b.items, {}, with_point, with_point);
}

}  // namespace

bool confirm(const Test& test, const std::vector<Check>& checks, int fuel, Observation& seen,
             Executor& executor, Thoroughness thoroughness) {
  const Observation again = executor.observe_elsewhere(test, checks, fuel);
  seen.was_stopped |= again.was_stopped;
  if (!seen.ends_like(again)) return false;
  if (seen.message != again.message) seen.message.clear();
  for (std::size_t i = 0; i < checks.size(); ++i) {
    if (!differ_in_decimal_mark(seen.values[i], again.values[i]))
      seen.values[i] = common_part(seen.values[i], again.values[i]);
  }
  executor.keep_what_is_steady(test, checks, fuel, seen, thoroughness);
  return seen.ending <= Ending::Threw;
}

FinalRecording::FinalRecording(const Plan& plan, Executor& executor, Operations& operations)
    : executor_(executor), operations_(operations) {
  const bytecode::ClassFile* last = nullptr;
  for (const MethodPlan& method : plan.methods) {
    if (!method.is_target || std::exchange(last, method.owner) == method.owner) continue;
    const bytecode::ConstantPool& pool = method.owner->pool;
    for (std::size_t i = 1; i < pool.size(); ++i) {
      if (pool.at(i).tag == bytecode::Tag::String)
        own_texts_.push_back(bytecode::decode_modified_utf8(pool.string(i)));
    }
  }
}

const Type* FinalRecording::expectable(const std::string& exception) {
  Types& types = operations_.types();
  // Of several faults in a format, each JDK finds another first.
  if (types.classes().inherits(exception, "java/util/IllegalFormatException"))
    return types.named("java/util/IllegalFormatException");
  for (const bytecode::ClassFile* file : operations_.lineage(exception)) {
    const Type* type = types.named(file->name);
    if (operations_.can_name(type)) {
      // Which subclass reports a bad index differs between JDKs, and between compiled and interpreted code.
      const bool is_index =
          file->name.starts_with("java/lang/") && file->name.ends_with("IndexOutOfBoundsException");
      return is_index ? types.named("java/lang/IndexOutOfBoundsException") : type;
    }
  }
  return nullptr;
}

// The JDK's messages change between versions, so only the class's own are asserted.
Items FinalRecording::stated_message(const std::u16string& message) const {
  Value value{.kind = Value::Kind::Text, .items = {message.begin(), message.end()}};
  blank_unsafe_parts(value);
  const bool is_own = std::ranges::any_of(own_texts_, [&](const std::u16string& text) {
    const std::u16string_view start = std::u16string_view(text).substr(0, text.find_first_of(u"\1%{"));
    return text == message || (start.size() >= shortest_stated_text && message.starts_with(start) &&
                               message != start && (start.size() < text.size() || start.ends_with(u' ')));
  });
  const bool quotes_another = message.find(u"java.") != std::u16string::npos;
  return is_own && !quotes_another && message.size() <= longest_stated_message ? value.items : Items{};
}

bool FinalRecording::record(RecordedTest& recorded) {
  const std::vector<Check> checks = checks_of(recorded.assertions);
  Observation seen = executor_.observe(recorded.test, checks, first_run_fuel);
  recorded.touches = seen.touches;
  const bool is_usable = seen.ending <= Ending::Threw && !seen.was_stopped;
  const bool holds =
      is_usable && confirm(recorded.test, checks, first_run_fuel, seen, executor_, Thoroughness::Full);
  // A guard may have fired halfway, leaving static state that lets the next test slip past it.
  if (!is_usable || seen.was_stopped) executor_.restart();
  // A stored test that now fails in this way shows what the change did.
  if (!holds || seen.executed != length(recorded.test) ||
      (seen.is_mishap && (recorded.replaces.empty() || !operations_.fields().empty())))
    return false;
  for (std::size_t i = 0; i < checks.size(); ++i)
    blank_unsafe_parts(recorded.assertions[i].value = seen.values[i]);
  std::erase_if(recorded.assertions, [&](const Assertion& each) {
    return each.value.kind != Value::Kind::Object && !says_something(each.value, operations_);
  });
  if (seen.ending == Ending::Threw) {
    recorded.exception = expectable(seen.exception);
    recorded.message = stated_message(seen.message);
    return recorded.exception != nullptr;
  }
  return !recorded.replaces.empty() || is_worth_keeping(recorded, operations_);
}

bool is_worth_keeping(const RecordedTest& recorded, Operations& operations) {
  const auto is_telling = [&](const Assertion& each) {
    return !each.check.is_of_stub(recorded.test) && says_something(each.value, operations);
  };
  const auto is_bare = [](const Assertion& each) { return each.value.kind == Value::Kind::Object; };
  return recorded.exception != nullptr || std::ranges::any_of(recorded.assertions, is_telling) ||
         (recorded.test.back().type->is_void() && !recorded.kills.empty() &&
          std::ranges::none_of(recorded.assertions, is_bare));
}

}  // namespace joulegate::generator

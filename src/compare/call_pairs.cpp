#include "compare/call_pairs.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace joulegate::compare {
namespace {

// Of the `count` turns that end `before` the last.
double median_of_turns(const std::vector<double>& turns, std::ptrdiff_t count, std::ptrdiff_t before = 0) {
  std::vector<double> some(turns.end() - before - std::min(count, std::ssize(turns) - before),
                           turns.end() - before);
  std::ranges::sort(some);
  return some[(some.size() - 1) / 2];
}

bool is_warm(const std::vector<double>& turns) {
  constexpr std::size_t fewest = 9, most = 24, fewest_of_a_long_call = 4;
  constexpr double long_call = 0.02, still_falling = 0.9;
  if (turns.size() >= fewest_of_a_long_call && turns.back() > long_call) return true;
  return turns.size() >= most ||
         (turns.size() >= fewest && median_of_turns(turns, 3) > still_falling * median_of_turns(turns, 3, 3));
}

}  // namespace

CallPair::CallPair(RunContext& context, const Subject& base, const Subject& head, bool head_first)
    : context_(context), sides_{{{base}, {head}}}, head_first_(head_first) {}

std::optional<double> CallPair::take_turn(Side& side, const CostlyCall& call) {
  if (!side.jvm) side.jvm.emplace(context_, side.subject);
  testrun::TestJvm& jvm = *side.jvm;
  jvm.set_patience(context_.longest_test());  // for the JVM's start
  const bool is_ready = jvm.prepare({.classes = {{call.class_name}}, .call_size = call.size});
  jvm.set_patience(longest_call);
  const energy::Reading start = context_.meter.read();
  const double before = jvm.cpu_seconds();
  const bool finished = is_ready && jvm.execute();
  const testrun::Finding finding = jvm.take_findings()[testrun::around_tests_of(call.class_name)];
  if (finished && finding.call_seconds) {
    const double seconds = jvm.cpu_seconds() - before;
    side.joules += context_.meter.joules(start, context_.meter.read(), seconds);
    side.cpu_seconds += seconds;
    return finding.call_seconds;
  }
  fault_ = finished ? first_line(finding.result.message) : jvm.fault();
  has_hung_ = finding.result.status == TestStatus::Hung;
  is_broken_ = !is_ready && !context_.is_out_of_time();
  if (!finished) side.jvm.reset();
  return std::nullopt;
}

std::optional<stats::Pair> CallPair::time(const CostlyCall& call) {
  std::array<std::vector<double>, 2> turns;
  hangs_only_on_head_ = false;
  do {
    // The base goes first in the first turn, as its time tells whether head hangs.
    const bool is_reversed = head_first_ && !turns[0].empty();
    for (const std::size_t index : {is_reversed ? 1 : 0, is_reversed ? 0 : 1}) {
      const std::optional<double> seconds = take_turn(sides_[index], call);
      if (!seconds) {
        hangs_only_on_head_ =
            has_hung_ && index == 1 &&
            turns[0].back() * context_.slowdown_of_a_hang < static_cast<double>(longest_call.count()) / 10;
        return std::nullopt;
      }
      turns[index].push_back(*seconds);
    }
  } while (!std::ranges::all_of(turns, is_warm));
  const auto joules = [&](std::size_t index) {
    constexpr double least_seconds = 1e-10;  // a ratio needs positive figures
    const Side& side = sides_[index];
    const double price = side.joules > 0 && side.cpu_seconds > 0 ? side.joules / side.cpu_seconds
                                                                 : context_.meter.joules_per_cpu_second();
    return std::max(median_of_turns(turns[index], std::ssize(turns[index]) / 2), least_seconds) * price;
  };
  return stats::Pair{joules(0), joules(1)};
}

Profiles CallPair::sample(const CostlyCall& call) {
  constexpr auto sampling_time = std::chrono::milliseconds(300);
  const auto sample_side = [&](Side& side) -> StackSamples {
    if (!side.jvm || !side.jvm->start_profile()) return {};
    for (const Clock::time_point end = Clock::now() + sampling_time; Clock::now() < end;) {
      if (!take_turn(side, call)) return {};
    }
    const fs::path file = context_.new_exchange_path("stacks");
    if (!side.jvm->dump_stacks(file)) return {};
    StackSamples samples{jvm::read_records(read_file(file)), 1};
    const std::array<std::string_view, 2> frame{call.class_name, "lambda$prepare$"};
    std::erase_if(samples.stacks, [&](const jvm::Record& stack) {
      const auto starts_so = [](const std::string& field, std::string_view start) {
        return field.starts_with(start);
      };
      return std::ranges::search(stack.fields, frame, starts_so).empty();
    });
    return samples;
  };
  return {sample_side(sides_[0]), sample_side(sides_[1])};
}

}  // namespace joulegate::compare

#include "generator/costs/counted_side.hpp"

#include <chrono>

#include "model/energy_change.hpp"
#include "support/text.hpp"
#include "work/counters.hpp"

namespace joulegate::generator {
namespace {

constexpr int short_fuel = 1'000'000, long_fuel = 30'000'000;
constexpr float short_patience = 0.15F, long_patience = 0.9F;

}  // namespace

// One run of a pattern.
class CountedSide::Running {
 public:
  Running(CountedSide& side, Invoker& invoker, const Pattern& pattern, int size)
      : side_(side),
        env_(side.env_),
        invoker_(invoker),
        pattern_(pattern),
        size_(size),
        values_(pattern.test.size()) {}

  Ending run(const std::vector<PatternStep>& steps, const TrialOrder& order, Trial& trial) {
    for (const PatternStep& step : steps) {
      const StepCost before = read();
      for (int round = &step == &steps.back() ? order.rounds : 1; round > 0 && goes_on(); --round) take(step);
      if (!goes_on()) return ending_;
      const StepCost after = read();
      trial.steps.push_back({after.units - before.units, after.seconds - before.seconds,
                             after.visits - before.visits, after.mock_calls - before.mock_calls});
    }
    trial.locations = side_.read_locations();
    if (!order.wants_outcome) return ending_;
    trial.mock_calls = invoker_.mocks().all_calls();
    for (const PatternStep& step : steps) trial.digests.push_back(digest_of(pattern_.carried(step.position)));
    for (std::size_t i = 0; i < steps.size(); ++i)
      trial.result_fields.push_back(trial.steps[i].visits > 0 ? fields_of_result(steps[i].position) : 0);
    return ending_;
  }

 private:
  bool goes_on() const { return ending_ == Ending::Returned; }

  StepCost read() {
    StepCost now = side_.read_counters();
    now.mock_calls = invoker_.mocks().call_count();
    return now;
  }

  std::int64_t digest_of(int position) {
    const Statement& statement = pattern_.test[position];
    const char sort = statement.type->sort();
    if (sort == 'V' || statement.is_constant() || statement.is_mock()) return 0;
    if (sort != 'L') return to_bits(sort, values_[position]);
    const jlong digest = env_->CallStaticLongMethod(side_.costs_, side_.digest_, values_[position].l);
    return side_.jvm_.clear_exception() ? 0 : digest;
  }

  std::int64_t fields_of_result(int position) {
    if (pattern_.carried(position) != position || !pattern_.test[position].type->is_class()) return 0;
    const jlong digest = env_->CallStaticLongMethod(side_.costs_, side_.digest_of_fields_,
                                                    values_[position].l, side_.changed_classes_);
    return side_.jvm_.clear_exception() ? 0 : digest;
  }

  void execute(const Statement& statement, int position) {
    if (!goes_on()) return;
    if (statement.is_call() && statement.operation->has_receiver &&
        values_[statement.inputs()[0]].l == nullptr) {
      ending_ = Ending::NoReceiver;
      return;
    }
    if (statement.is_call()) invoker_.mocks().note_statement(position);
    jvalue result{};
    const bool is_linked = invoker_.execute(statement, values_, result);
    values_[position] = result;
    if (side_.jvm_.clear_exception()) ending_ = Ending::Threw;
    if (!is_linked) ending_ = Ending::Unusable;
  }

  void take(const PatternStep& step) {
    const Statement& statement = pattern_.test[step.position];
    const Growth& growth = pattern_.growths[step.position];
    if (pattern_.is_loop(step.position)) return statement.is_call() ? repeat(step) : fill_array(step);
    execute(growth.grows() ? at_size(statement, growth, size_) : statement, step.position);
  }

  void run_body(const PatternStep& step, int round) {
    const Growth& growth = pattern_.growths[step.position];
    const int number = number_in_round(growth.order, round, growth.count(size_));
    for (const int member : step.body) {
      const Statement& statement = pattern_.test[member];
      execute(
          pattern_.varies(member, step.position) ? with_number(statement, growth.order, number) : statement,
          member);
    }
  }

  void fill_array(const PatternStep& step) {
    const Statement& statement = pattern_.test[step.position];
    const int count = pattern_.growths[step.position].count(size_);
    jclass element = side_.loader_.find(statement.type->element());
    jobjectArray array = element != nullptr ? env_->NewObjectArray(count, element, nullptr) : nullptr;
    if (side_.jvm_.clear_exception() || array == nullptr) ending_ = Ending::Unusable;
    for (int round = 0; round < count && goes_on(); ++round) {
      const LocalFrame frame(env_, static_cast<int>(step.body.size()) + 4);
      run_body(step, round);
      if (goes_on()) env_->SetObjectArrayElement(array, round, values_[statement.inputs()[0]].l);
      if (side_.jvm_.clear_exception()) ending_ = Ending::Unusable;
    }
    values_[step.position].l = array;
  }

  void repeat(const PatternStep& step) {
    const int carried = pattern_.carried(step.position);
    const int fed = pattern_.fed(step.position);
    const jvalue first = fed >= 0 ? values_[fed] : jvalue{};
    const auto is_object = [&](int position) { return !pattern_.test[position].type->is_primitive(); };
    jobject kept = nullptr;
    for (int round = 0; round < pattern_.growths[step.position].count(size_) && goes_on(); ++round) {
      env_->PushLocalFrame(static_cast<int>(step.body.size()) + 4);
      run_body(step, round);
      execute(pattern_.test[step.position], step.position);
      jobject last = env_->PopLocalFrame(is_object(carried) && goes_on() ? values_[carried].l : nullptr);
      env_->DeleteLocalRef(std::exchange(kept, last));
      if (is_object(carried)) values_[carried].l = last;
      if (fed >= 0) values_[fed] = values_[carried];
    }
    if (fed >= 0) values_[fed] = first;
  }

  CountedSide& side_;
  JNIEnv* env_;
  Invoker& invoker_;
  const Pattern& pattern_;
  int size_;
  std::vector<jvalue> values_;
  Ending ending_ = Ending::Returned;
};

CountedSide::CountedSide(const Jvm& jvm, Watchdog& watchdog, Beacon& beacon, bytecode::ClassPath& classes,
                         const std::vector<fs::path>& class_path, const Operations& operations,
                         Locations& locations)
    : jvm_(jvm),
      env_(jvm.env()),
      locations_(locations),
      loader_(jvm, watchdog, classes, no_plan_, class_path, operations.package(),
              [this](const std::string& bytes) { return with_counters(bytes); }),
      executor_(jvm, watchdog, loader_, no_plan_, beacon, operations),
      counters_(jvm.find_class(std::string(work::counters_class).c_str())),
      costs_(jvm.find_class("joulegate/probe/Costs")),
      bytecodes_(jvm.static_field(counters_, "libraryBytecodes", "J")),
      system_calls_(jvm.static_field(counters_, "systemCalls", "J")),
      visits_(jvm.static_field(costs_, "visits", "I")),
      counts_(static_cast<jintArray>(
          env_->GetStaticObjectField(costs_, jvm.static_field(costs_, "counts", "[I")))),
      allocated_bytes_(jvm.static_method(costs_, "allocatedBytes", "()J")),
      digest_(jvm.static_method(costs_, "digest", "(Ljava/lang/Object;)J")),
      digest_of_fields_(
          jvm.static_method(costs_, "digestOfFields", "(Ljava/lang/Object;Ljava/lang/String;)J")),
      changed_classes_(jvm.new_string("\n" + join(locations.changed_classes(), "\n") + "\n")) {}

std::string CountedSide::with_counters(const std::string& bytes) const try {
  std::vector<std::string> no_methods;
  return locations_.with_counters(
      work::with_counters(bytecode::read_class(bytes), work::Origin::Library, no_methods));
} catch (const bytecode::TooLarge&) {
  return bytes;
}

StepCost CountedSide::read_counters() const {
  const auto bytes = static_cast<std::uint64_t>(env_->CallStaticLongMethod(costs_, allocated_bytes_));
  jvm_.clear_exception();
  const Work work{static_cast<std::uint64_t>(env_->GetStaticLongField(counters_, bytecodes_)), bytes,
                  static_cast<std::uint64_t>(env_->GetStaticLongField(counters_, system_calls_))};
  return {work.units(),
          std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(),
          env_->GetStaticIntField(costs_, visits_)};
}

std::vector<int> CountedSide::read_locations() const {
  std::vector<int> found(locations_.size());
  env_->GetIntArrayRegion(counts_, 0, static_cast<jsize>(found.size()), found.data());
  return found;
}

Trial CountedSide::run(const Pattern& pattern, const std::vector<PatternStep>& steps,
                       const TrialOrder& order) {
  Trial trial;
  static constexpr std::array<jint, most_locations> zeros{};
  env_->SetIntArrayRegion(counts_, 0, most_locations, zeros.data());
  env_->SetStaticIntField(costs_, visits_, 0);
  trial.ending =
      executor_.run_freely(length(pattern.test) + order.rounds, order.is_long ? long_fuel : short_fuel,
                           order.is_long ? long_patience : short_patience, [&](Invoker& invoker) {
                             return Running(*this, invoker, pattern, order.size).run(steps, order, trial);
                           });
  return trial;
}

}  // namespace joulegate::generator

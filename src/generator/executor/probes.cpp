#include "generator/executor/probes.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace joulegate::generator {
namespace {

constexpr float untouched = std::numeric_limits<float>::infinity();
constexpr float closed = -1;

}  // namespace

Probes::Probes(const Jvm& jvm, const Plan& plan)
    : jvm_(jvm),
      plan_(plan),
      env_(jvm.env()),
      probe_(jvm.find_class("joulegate/probe/Probe")),
      guard_(jvm.find_class("joulegate/probe/Guard")),
      chance_(jvm.find_class("joulegate/probe/Chance")),
      fuel_(jvm.static_field(guard_, "fuel", "I")),
      flags_(jvm.static_field(guard_, "flags", "I")),
      initializers_(jvm.static_field(guard_, "initializers", "I")),
      touched_count_(jvm.static_field(probe_, "touchedCount", "I")),
      mutant_(jvm.static_field(probe_, "mutant", "I")),
      draws_(jvm.static_field(chance_, "draws", "I")),
      notes_refusal_(jvm.static_field(guard_, "notesRefusal", "Z")),
      refusal_(jvm.static_field(guard_, "refusal", "Ljava/lang/String;")),
      distances_(static_cast<jfloatArray>(array(probe_, "distances", "[F"))),
      touched_(static_cast<jintArray>(array(probe_, "touched", "[I"))),
      operands_(static_cast<jlongArray>(array(probe_, "operands", "[J"))),
      texts_(static_cast<jobjectArray>(
          array(jvm.find_class("joulegate/probe/Guide"), "texts", "[Ljava/lang/String;"))) {
  claim();
  // A stack overflow inside a helper's initializer would break it for good.
  jvm.static_field(jvm.find_class("joulegate/probe/Mutate"), "EMPTY", "[Ljava/lang/Object;");
  jvm.static_field(jvm.find_class("joulegate/probe/HashOrder"), "KEYS_TO_LOOK_AT", "I");
  jvm.static_field(jvm.find_class("joulegate/probe/Scratch"), "INSIDE", "Ljava/util/regex/Pattern;");
  jvm.static_field(jvm.find_class("joulegate/probe/Environment"), "storedFields", "Ljava/lang/String;");
}

void Probes::claim() {
  std::vector<float> fresh(slot_capacity, untouched);
  for (const int slot : retired_) fresh[slot] = closed;
  env_->SetFloatArrayRegion(distances_, 0, slot_capacity, fresh.data());
  env_->SetStaticIntField(probe_, touched_count_, 0);
  env_->SetStaticIntField(probe_, mutant_, switched_on_);
  for (const auto& [slot, key] : plan_.switch_keys) {
    const jlong wide_key = key;
    env_->SetLongArrayRegion(operands_, 2 * slot + 1, 1, &wide_key);
  }
}

jobject Probes::array(jclass owner, const char* name, const char* descriptor) const {
  const LocalFrame frame(env_, 2);
  return env_->NewGlobalRef(env_->GetStaticObjectField(owner, jvm_.static_field(owner, name, descriptor)));
}

void Probes::begin(int fuel, int mutant) {
  set_fuel(fuel);
  env_->SetStaticIntField(guard_, flags_, 0);
  env_->SetStaticIntField(guard_, initializers_, 0);
  if (std::exchange(switched_on_, mutant) != mutant) env_->SetStaticIntField(probe_, mutant_, mutant);
}

void Probes::collect(const std::vector<int>& counts, std::vector<Touch>& touches) {
  const int count = std::clamp(touched_count(), 0, slot_capacity);
  touches.resize(count);
  if (count == 0) return;
  env_->SetStaticIntField(probe_, touched_count_, 0);
  auto* slots = static_cast<jint*>(env_->GetPrimitiveArrayCritical(touched_, nullptr));
  auto* distances = static_cast<jfloat*>(env_->GetPrimitiveArrayCritical(distances_, nullptr));
  for (int i = 0, statement = 0; i < count; ++i) {
    while (statement < static_cast<int>(counts.size()) && counts[statement] <= i) ++statement;
    const int slot = slots[i] & (slot_capacity - 1);
    touches[i] = {slot, std::exchange(distances[slot], untouched), statement};
  }
  env_->ReleasePrimitiveArrayCritical(distances_, distances, 0);
  env_->ReleasePrimitiveArrayCritical(touched_, slots, JNI_ABORT);
}

std::string Probes::take_refusal() const {
  const LocalFrame frame(env_, 2);
  std::string record = jvm_.text_of(env_->GetStaticObjectField(guard_, refusal_));
  env_->SetStaticObjectField(guard_, refusal_, nullptr);
  return record;
}

void Probes::retire(int slot) {
  retired_.push_back(slot);
  env_->SetFloatArrayRegion(distances_, slot, 1, &closed);
}

Operands Probes::operands(const Goal& goal) const {
  const int first = 2 * goal.operand_slot;
  if (goal.operands != OperandKind::Text) {
    std::array<jlong, 2> pair{};
    env_->GetLongArrayRegion(operands_, first, 2, pair.data());
    return {pair[0], pair[1]};
  }
  const LocalFrame frame(env_, 2);
  return {.actual = jvm_.characters_of(env_->GetObjectArrayElement(texts_, first)),
          .wanted = jvm_.characters_of(env_->GetObjectArrayElement(texts_, first + 1))};
}

}  // namespace joulegate::generator

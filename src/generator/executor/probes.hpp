// The generator's side of Probe.java and Guard.java.
#pragma once

#include "generator/executor/circumstances.hpp"
#include "generator/executor/jvm.hpp"
#include "generator/executor/run.hpp"

namespace joulegate::generator {

class Probes {
 public:
  static constexpr int forbidden = 1, read_clock = 2, drew_random = 4, saw_chance_order = 8, made_path = 16,
                       storing = 32, leads_outside = 64, drew_steered = 512;
  // What these do to a value shows in other circumstances.
  static constexpr int observable = read_clock | drew_steered;

  Probes(const Jvm& jvm, const Plan& plan);

  // The JVM has one set of probes. This makes them the plan's again, after another search has used them.
  void claim();
  void begin(int fuel, int mutant);
  int fuel() const { return env_->GetStaticIntField(guard_, fuel_); }
  void set_fuel(int fuel) const { env_->SetStaticIntField(guard_, fuel_, fuel); }
  int flags() const { return env_->GetStaticIntField(guard_, flags_); }
  void set_flags(int flags) const { env_->SetStaticIntField(guard_, flags_, flags); }
  int touched_count() const { return env_->GetStaticIntField(probe_, touched_count_); }
  // Moves the touched slots out. `counts` is touched_count() after each statement.
  void collect(const std::vector<int>& counts, std::vector<Touch>& touches);
  void use_draws(Draws draws) const { env_->SetStaticIntField(chance_, draws_, static_cast<jint>(draws)); }
  // Asks for the place of the next refusal, and gets the last that was noted: a class, a method and a line.
  void note_refusal() const { env_->SetStaticBooleanField(guard_, notes_refusal_, JNI_TRUE); }
  std::string take_refusal() const;
  // The slot is no longer measured.
  void retire(int slot);
  Operands operands(const Goal& goal) const;

 private:
  jobject array(jclass owner, const char* name, const char* descriptor) const;

  const Jvm& jvm_;
  const Plan& plan_;
  JNIEnv* env_;
  jclass probe_;
  jclass guard_;
  jclass chance_;
  jfieldID fuel_, flags_, initializers_, touched_count_, mutant_, draws_, notes_refusal_, refusal_;
  jfloatArray distances_;
  jintArray touched_;
  jlongArray operands_;
  jobjectArray texts_;
  std::vector<int> retired_;
  int switched_on_ = -1;
};

}  // namespace joulegate::generator

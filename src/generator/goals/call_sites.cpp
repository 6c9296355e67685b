#include "generator/goals/call_sites.hpp"

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "generator/goals/consequences.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

using bytecode::Instruction;
using bytecode::MemberRef;
using bytecode::Op;

constexpr std::size_t most_methods_behind_a_log_level = 300;

bool is_console(const MemberRef& field) { return field.owner == "java/lang/System" && field.name != "in"; }

bool only_computes(const Instruction& it) {
  return it.op <= Op::Saload || (it.is_between(Op::Pop, Op::Goto) && it.op != Op::Iinc) ||
         it.is_conditional() || it.op == Op::Getstatic || it.op == Op::Getfield ||
         it.is_between(Op::New, Op::Arraylength) || it.op == Op::Checkcast || it.op == Op::Instanceof;
}

bool is_getter(const MemberRef& callee) {
  return (callee.name.starts_with("get") || callee.name == "currentThread") &&
         !callee.name.starts_with("getAnd") && callee.descriptor.starts_with("()");
}

bool is_default(const MemberRef& callee) {
  return (callee.name == "getDefault" && has_word(" java/util/Locale java/util/TimeZone ", callee.owner)) ||
         (callee.name == "systemDefault" && callee.owner == "java/time/ZoneId") ||
         (callee.name == "defaultCharset" && callee.owner == "java/nio/charset/Charset");
}

}  // namespace

const bytecode::OperandStack& CallSites::stack() {
  return stack_ ? *stack_ : stack_.emplace(code_, file_.pool);
}

// Empty for an instruction that names none.
MemberRef CallSites::member_at(int index) const {
  const Instruction& it = code_.instructions[index];
  return it.is_between(Op::Getstatic, Op::Invokedynamic) ? file_.pool.member(it.operand) : MemberRef{};
}

std::vector<Guard> CallSites::guards_at(int index) {
  std::vector<Guard> guards;
  if (code_.instructions[index].is_call()) {
    guards.push_back(guard_of_call(index));
  } else {
    // A method reference such as File::delete is guarded where it is made.
    for (const MemberRef& method : referenced_methods(file_, code_.instructions[index]))
      guards.push_back(without_operands(guard_for(classes_, method)));
  }
  for (Guard& guard : guards) {
    if (!guard.is_source) continue;
    const bool is_file = guard.name.starts_with("look") || guard.name == "list";
    if (is_logging(file_.name)) guard = is_file ? forbid_outside_initializer : Guard{};
    if (!is_file && only_logs(index)) guard = {};
  }
  std::erase(guards, Guard{});
  return guards;
}

Guard CallSites::guard_of_call(int index) {
  const MemberRef callee = member_at(index);
  if (is_default(callee) ? is_default_examined(index) : log_level_leads_outside(index)) return read_setting;
  const Guard guard = guard_for(classes_, callee);
  if (only_tunes_itself(file_.name)) {
    // A property that the library names itself is its own, and the kernel notices what its initializers
    // change.
    const bool names_property =
        guard.name == "readProperty" && index > 0 && code_.instructions[index - 1].op == Op::Ldc;
    if (names_property) return {};
    // It looks at threads and identity hashes for its caches. What reaches a result shows in a second run.
    if (guard.name == "drawRandom") return draw_steered;
    if (guard.name == "readClock") return {"readClockInLibrary"};
    // It asks the JDK's classes for their members only to learn that they are no beans.
    if (guard.name == "inspect" && callee.owner == "java/lang/Class") return {};
    if (guard.name == "listMethods") return {"listMethodsInLibrary", guard.descriptor, guard.operands};
    if (guard.reach == Reach::Changes && callee.owner == "java/io/File") return forbid_outside_initializer;
  }
  const bool makes_calendar = guard.name == "readClock" && callee.owner.ends_with("Calendar");
  return makes_calendar && is_calendar_set_at_once(index) ? Guard{} : guard;
}

// A new calendar holds the present time, which mostly is overwritten before anything can see it.
bool CallSites::is_calendar_set_at_once(int index) {
  const std::vector<Instruction>& all = code_.instructions;
  const int count = static_cast<int>(all.size());
  if (index + 1 == count || all[index + 1].op != Op::Astore) return false;
  for (int i = index + 2; i < count && all[i].target < 0; ++i) {
    if (all[i].op != Op::Aload || all[i].operand != all[index + 1].operand) continue;
    const MemberRef use = member_at(stack().consumer_of(i));
    if (!use.owner.ends_with("Calendar")) return false;
    if (has_word(" setTime setTimeInMillis ", use.name) || (use.name == "clear" && use.descriptor == "()V"))
      return true;
    if (!has_word(" setTimeZone setLenient setFirstDayOfWeek setMinimalDaysInFirstWeek ", use.name)) break;
  }
  return false;
}

// Validation tries a few locales, zones and charsets. Code that asks which one it has may single out any
// other.
bool CallSites::is_default_examined(int index) {
  const MemberRef use = member_at(stack().consumer_of(index));
  return is_jdk_name(use.owner) &&
         has_word(" equals getLanguage getCountry toLanguageTag toString getID getId name ", use.name);
}

bool CallSites::log_level_leads_outside(int index) {
  const MemberRef callee = member_at(index);
  if (!is_logging(callee.owner) || !callee.name.starts_with("is") || is_logging(file_.name)) return false;
  const Instruction& jump = code_.instructions[stack().consumer_of(index)];
  if (!jump.is_conditional() || only_logs(index)) return false;
  // After `if (!enabled) return;` the rest of the method depends on it.
  const bool skips_if_off = jump.op == Op::Ifeq && jump.target > index;
  const bytecode::Range range{index,
                              skips_if_off ? jump.target : static_cast<int>(code_.instructions.size())};
  return consequences_of(classes_, {file_, code_, range}, most_methods_behind_a_log_level).reach !=
         Reach::None;
}

bool CallSites::only_logs(int index) {
  const int count = static_cast<int>(code_.instructions.size());
  if (!has_logging_) {
    has_logging_ = false;
    for (int i = 0; i < count && !*has_logging_; ++i) {
      const MemberRef member = member_at(i);
      has_logging_ =
          is_logging(member.owner) || (code_.instructions[i].op == Op::Getstatic && is_console(member));
    }
  }
  if (!*has_logging_) return false;
  int first = index;
  while (first > 0 && !stack().is_empty_before(first)) --first;
  bool has_console = false;
  bool has_builder = false;
  bool has_array = false;
  for (int i = first, end = index + 1; i < count; ++i) {
    if (i >= end && stack().is_empty_before(i)) return true;
    const Instruction& it = code_.instructions[i];
    const MemberRef member = member_at(i);
    if (it.target >= 0 && it.target <= i) return false;
    end = std::max(end, it.target);
    has_console |= it.op == Op::Getstatic && is_console(member);
    has_builder |= member.owner == "java/lang/StringBuilder" && member.name == "<init>";
    has_array |= it.op == Op::Anewarray;
    const bool prepares_message = (it.op == Op::Aastore && has_array) || member.owner == "java/lang/String" ||
                                  (member.owner == "java/lang/StringBuilder" && has_builder) ||
                                  member.name == "makeConcatWithConstants" || is_getter(member) ||
                                  (member.name == "valueOf" && is_immutable_in_jdk(member.owner));
    const bool logs =
        it.is_call() && (is_logging(member.owner) || (member.owner == "java/io/PrintStream" && has_console));
    if (!only_computes(it) && !prepares_message && !logs && (i != index || !it.is_call())) return false;
  }
  return false;
}

}  // namespace joulegate::generator

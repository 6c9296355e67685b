#include "generator/goals/static_state.hpp"

#include <algorithm>
#include <array>

#include "bytecode/descriptor.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
using bytecode::Code;
using bytecode::Member;
using bytecode::Op;

constexpr int longest_arguments = 24;  // in instructions

bool is_setter(const Member& method, const Code& code, int index) {
  const bool is_command =
      method.has(access::Static) && method.has(access::Public) && method.descriptor.ends_with(")V");
  if (is_command) return true;
  if (index == 0 || !code.instructions[index - 1].is_between(Op::Iload, Op::Aload)) return false;
  int slots = method.has(access::Static) ? 0 : 1;
  const int first = slots;
  for (const auto type : bytecode::parse_descriptor(method.descriptor).parameters)
    slots += bytecode::slot_count(type);
  return code.instructions[index - 1].operand >= first && code.instructions[index - 1].operand < slots;
}

bool is_changing_verb(std::string_view name) {
  constexpr std::array verbs{"add", "put", "remove", "clear", "set", "push", "offer"};
  return std::ranges::any_of(verbs, [&](const char* verb) { return name.starts_with(verb); });
}

// The next call on the field's own type is taken to be a call on the field. A cache returns what it holds.
bool is_registration(const bytecode::ClassFile& file, const Member& method, const Code& code, int index) {
  const std::string_view type = file.pool.member(code.instructions[index].operand).descriptor;
  const bool is_command = method.descriptor.ends_with(")V") || method.descriptor.ends_with(")Z");
  if (!is_command || method.has(access::Private) || method.name == "<init>" ||
      !type.starts_with("Ljava/util/") || type.starts_with("Ljava/util/logging/")) {
    return false;
  }
  const int end = std::min(index + longest_arguments, static_cast<int>(code.instructions.size()));
  for (int i = index + 1; i < end; ++i) {
    if (!code.instructions[i].is_call()) continue;
    const bytecode::MemberRef callee = file.pool.member(code.instructions[i].operand);
    if (callee.owner == type.substr(1, type.size() - 2)) return is_changing_verb(callee.name);
  }
  return false;
}

bool writes_own_field(bytecode::ClassPath& classes, const bytecode::ClassFile& file, const Member& method,
                      int depth) {
  const std::optional<Code> code =
      classes.is_in_jdk(file.name) ? std::nullopt : bytecode::read_code(file, method);
  if (!code) return depth == 0 && is_changing_verb(method.name);
  for (int i = 0; i < static_cast<int>(code->instructions.size()); ++i) {
    const bytecode::Instruction& instruction = code->instructions[i];
    if (instruction.op == Op::Getfield && is_registration(file, method, *code, i)) return true;
    if (instruction.op != Op::Putfield && !instruction.is_call()) continue;
    const bytecode::MemberRef member = file.pool.member(instruction.operand);
    if (!classes.inherits(file.name, member.owner)) continue;
    if (instruction.op == Op::Putfield) return true;
    const bytecode::ClassFile* owner =
        member.name == "<init>" || depth == 2 ? nullptr : classes.declaring_class(member);
    if (owner != nullptr &&
        writes_own_field(classes, *owner, *owner->method(member.name, member.descriptor), depth + 1))
      return true;
  }
  return false;
}

}  // namespace

bool changes_receiver(bytecode::ClassPath& classes, const bytecode::ClassFile& owner,
                      const Member& method) try {
  const bool is_command =
      method.descriptor.ends_with(")V") || is_changing_verb(method.name) ||
      (!method.descriptor.starts_with("()") && method.descriptor.ends_with(")L" + owner.name + ";"));
  // The JDK's own `add` and `set` mostly make a new value, except in its collections and builders.
  const bool makes_value = owner.name.starts_with("java/math/") || owner.name.starts_with("java/time/");
  return is_command && !makes_value && writes_own_field(classes, owner, method, 0);
} catch (const bytecode::FormatError&) {
  return false;
}

bool looks_at_lazy_field(const Code& code, int instruction) {
  const bytecode::Instruction& field_read = code.instructions[instruction];
  if (field_read.op != Op::Getstatic || &field_read == &code.instructions.back() ||
      !code.instructions[instruction + 1].is_between(Op::Ifnull, Op::Ifnonnull))
    return false;
  return std::ranges::any_of(code.instructions, [&](const bytecode::Instruction& it) {
    return it.op == Op::Putstatic && it.operand == field_read.operand;
  });
}

bool returns_static_field(const bytecode::ClassFile& owner, const Member& method) try {
  const std::optional<Code> code = bytecode::read_code(owner, method);
  if (!code || code->instructions.size() < 2) return false;
  return code->instructions.back().op == Op::Areturn && code->instructions.end()[-2].op == Op::Getstatic;
} catch (const bytecode::FormatError&) {
  return false;
}

bool changes_static_state(const bytecode::ClassFile& file, const Member& method, const Code& code,
                          int instruction) {
  if (method.has(access::Synthetic) || method.name == "<clinit>") return false;
  const Op op = code.instructions[instruction].op;
  return (op == Op::Putstatic && is_setter(method, code, instruction)) ||
         (op == Op::Getstatic && is_registration(file, method, code, instruction));
}

}  // namespace joulegate::generator

#include "generator/testcase/boilerplate.hpp"

#include <algorithm>
#include <set>

#include "bytecode/attributes.hpp"
#include "bytecode/control_flow.hpp"
#include "generator/testcase/annotations.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

bool is_on_one_line(const bytecode::Code& code) {
  return std::ranges::all_of(code.instructions, [&](const bytecode::Instruction& instruction) {
    return instruction.line == code.instructions[0].line;
  });
}

// Before 1.18.34 Lombok marked nothing by default. Only it writes canEqual, and it puts a method on one line.
bool is_unmarked_lombok(const bytecode::ClassFile& owner, const bytecode::Member& method) {
  if (owner.method("canEqual", "(Ljava/lang/Object;)Z") == nullptr) return false;
  const std::string& name = method.name;
  const bool is_accessor = name.starts_with("get") || name.starts_with("set") || name.starts_with("is");
  if (!is_accessor && !has_word(" equals hashCode toString canEqual builder ", name)) return false;
  const std::optional<bytecode::Code> code = bytecode::read_code(owner, method);
  return code && is_on_one_line(*code) && (!is_accessor || code->instructions.size() <= 5);
}

bool is_implied_by_record(const bytecode::ClassFile& owner, const bytecode::Member& method) {
  if (owner.super_name != "java/lang/Record") return false;
  const std::optional<bytecode::Code> code = bytecode::read_code(owner, method);
  if (!code) return false;
  const std::vector<bytecode::Instruction>& all = code->instructions;
  if (method.name == "<init>") return all.size() == 3 * owner.fields.size() + 3;
  if (method.name == "equals") return all.size() == 4 && all[2].op == bytecode::Op::Invokedynamic;
  return owner.field(method.name) != nullptr && all.size() == 3 && all[1].op == bytecode::Op::Getfield;
}

// It only moves values between its parameters, its fields, its result and the same accessor of its
// superclass.
// A constructor may also give fields their first values.
bool is_plain(const bytecode::ClassFile& owner, const bytecode::Member& method) {
  using bytecode::Op;
  const std::optional<bytecode::Code> code = bytecode::read_code(owner, method);
  const auto only_moves = [&](const bytecode::Instruction& it) {
    if (it.op == Op::Invokespecial) {
      const bytecode::MemberRef callee = owner.pool.member(it.operand);
      const bool is_accessor = method.name.starts_with("get") || method.name.starts_with("set");
      return callee.name == method.name &&
             (is_accessor ? callee.owner != owner.name
                          : callee.descriptor == "()V" && callee.name == "<init>");
    }
    const bool makes_first_value = it.op <= Op::Ldc2W || it.op == Op::New || it.op == Op::Dup;
    return (makes_first_value && method.name == "<init>") || it.is_between(Op::Iload, Op::Aload) ||
           it.is_between(Op::Getfield, Op::Putfield) || it.is_between(Op::Ireturn, Op::Return);
  };
  return code && !method.has(bytecode::access::Static) && std::ranges::all_of(code->instructions, only_moves);
}

// Lombok puts all that an annotation of the class stands for on that annotation's line.
bool has_accessors_on_one_line(const bytecode::ClassFile& file) {
  std::set<int> lines;
  return std::ranges::any_of(file.methods, [&](const bytecode::Member& method) {
    if (!method.name.starts_with("get") && !method.name.starts_with("set")) return false;
    const std::optional<bytecode::Code> code = bytecode::read_code(file, method);
    return code && code->instructions[0].line > 0 && !lines.insert(code->instructions[0].line).second;
  });
}

bool is_bean(const bytecode::ClassFile& file) {
  const auto has_no_logic = [&](const bytecode::Member& method) {
    return is_plain(file, method) || is_generated_code(file, method);
  };
  return is_entity(file) || is_component(file) || file.name.ends_with("Exception") ||
         has_accessors_on_one_line(file) ||
         (file.name.find('$') == std::string::npos && std::ranges::all_of(file.methods, has_no_logic));
}

bool has_branch(const bytecode::ClassFile& owner, const bytecode::Member& method) {
  const std::optional<bytecode::Code> code = bytecode::read_code(owner, method);
  return code && std::ranges::any_of(code->instructions,
                                     [](const bytecode::Instruction& it) { return it.target >= 0; });
}

}  // namespace

bool is_generated_code(const bytecode::ClassFile& owner, const bytecode::Member& method) try {
  return bytecode::is_compiler_made(owner, method) || is_marked_as_generated(owner, method) ||
         is_unmarked_lombok(owner, method) || is_implied_by_record(owner, method);
} catch (const bytecode::FormatError&) {
  return false;
}

bool is_boilerplate(const bytecode::ClassFile& owner, const bytecode::Member& method) try {
  const bool has_no_result = method.name == "<init>"
                                 ? method.descriptor == "()V"
                                 : method.name.starts_with("set") && method.descriptor.ends_with('V');
  return is_generated_code(owner, method) || (is_plain(owner, method) && (has_no_result || is_bean(owner))) ||
         (is_configuration(owner) && !has_branch(owner, method));
} catch (const bytecode::FormatError&) {
  return false;
}

}  // namespace joulegate::generator

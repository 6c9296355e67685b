#include "generator/goals/other_platform.hpp"

#include <algorithm>

#include "bytecode/code.hpp"
#include "bytecode/control_flow.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

using bytecode::ConstantPool;
using bytecode::Instruction;
using bytecode::MemberRef;
using bytecode::Op;
using bytecode::Patch;
using bytecode::Tag;

constexpr std::string_view windows = "joulegate/validator/Windows";
constexpr std::string_view text_to_text = "(Ljava/lang/String;)Ljava/lang/String;";
constexpr int odd_multiplier = -1640531535;

Patch patch_for_paths(const Instruction& instruction, ConstantPool& pool) {
  const MemberRef member = pool.member(instruction.operand);
  const auto call = [&](std::string_view name, std::string_view descriptor) {
    return Instruction{Op::Invokestatic, pool.add_member(Tag::Method, {windows, name, descriptor})};
  };
  const bool is_file = member.owner == "java/io/File";
  const bool is_path =
      has_word(" java/nio/file/Path java/nio/file/Paths java/nio/file/FileSystem ", member.owner);
  if (member.owner == "java/lang/System" && member.name == "getProperty")
    return {.replacement = call(member.name, member.descriptor)};
  if (!is_file && !is_path) return {};
  if (instruction.op == Op::Getstatic)
    return {.replacement = Instruction{
                Op::Getstatic, pool.add_member(Tag::Field, {windows, member.name, member.descriptor})}};
  if (member.descriptor == "()Ljava/lang/String;") return {.after = {call("shown", text_to_text)}};
  if (member.descriptor.find("Ljava/lang/String;)") != std::string_view::npos &&
      member.descriptor.find('[') == std::string_view::npos && member.name != "getPathMatcher")
    return {.before = {call(is_file ? "fileName" : "pathName", text_to_text)}};
  if (instruction.op == Op::Invokestatic && member.descriptor.starts_with("(Ljava/lang/String;[") && is_path)
    return {.replacement = call("path", member.descriptor)};
  if (member.name == "isAbsolute") return {.replacement = call(member.name, "(Ljava/lang/Object;)Z")};
  if (member.name == "toPath") return {.before = {{Op::Dup}, call("check", "(Ljava/io/File;)V")}};
  return {};
}

Patch patch_for_record(std::string_view method, ConstantPool& pool) {
  if (method == "hashCode")
    return {.after = {{Op::IconstM1}, {Op::Iadd}, bytecode::push_int(odd_multiplier, pool), {Op::Imul}}};
  return {.after = {{Op::Ldc, pool.add_string("?")},
                    {Op::Swap},
                    {Op::Invokevirtual,
                     pool.add_member(Tag::Method, {"java/lang/String", "concat", text_to_text})}}};
}

}  // namespace

bool may_differ_by_platform(std::string_view class_bytes) {
  return std::ranges::any_of(
      std::initializer_list<const char*>{"java/io/File", "java/nio/file/", "getProperty", "java/lang/Record"},
      [&](const char* name) { return class_bytes.find(name) != std::string_view::npos; });
}

Patch patch_for_other_platform(bytecode::ClassFile& file, const bytecode::Member& method,
                               const Instruction& instruction) {
  if (instruction.op == Op::Invokedynamic && bytecode::is_records_text_or_hash(file, method))
    return patch_for_record(method.name, file.pool);
  return instruction.op == Op::Getstatic || instruction.is_call() ? patch_for_paths(instruction, file.pool)
                                                                  : Patch{};
}

}  // namespace joulegate::generator

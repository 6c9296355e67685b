#include "generator/goals/silent_logging.hpp"

#include <set>

#include "bytecode/code.hpp"
#include "bytecode/descriptor.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

constexpr std::string_view silent_prefix = "joulegate/silent/";

// The name of the logging interface that the descriptor gives; else empty.
std::string logging_interface(bytecode::ClassPath& classes, std::string_view result) {
  if (!result.starts_with('L') || !is_logging(result.substr(1))) return {};
  const bytecode::ClassFile* file = classes.try_find(std::string(result.substr(1, result.size() - 2)));
  return file != nullptr && file->has(bytecode::access::Interface) && file->has(bytecode::access::Public)
             ? file->name
             : "";
}

bytecode::Code silent_code(bytecode::ClassPath& classes, const bytecode::Member& method,
                           bytecode::ConstantPool& pool) {
  using bytecode::Op;
  const auto [parameters, result] = bytecode::parse_descriptor(method.descriptor);
  bytecode::Code code{.max_stack = 2, .max_locals = 1 + 2 * static_cast<int>(parameters.size())};
  if (const std::string given = logging_interface(classes, result); !given.empty()) {
    const std::string made = std::string(silent_prefix) + given;
    code.instructions = {
        {Op::New, pool.add_class(made)},
        {Op::Dup},
        {Op::Invokespecial, pool.add_member(bytecode::Tag::Method, {made, "<init>", "()V"})}};
  } else if (result.size() > 1) {
    code.instructions = {{Op::AconstNull}};
  } else if (result != "V") {
    // The levels that most projects log at.
    const bool is_on = has_word(" isInfoEnabled isWarnEnabled isErrorEnabled isFatalEnabled ", method.name);
    code.instructions = {bytecode::push_int(is_on ? 1 : 0, pool)};
    if (const std::size_t wide = std::string_view("JFD").find(result[0]); wide != std::string_view::npos)
      code.instructions.push_back({Op::I2l + static_cast<int>(wide)});
  }
  code.instructions.push_back(bytecode::return_value(result));
  return code;
}

}  // namespace

std::optional<bytecode::Instruction> silent_call(bytecode::ClassPath& classes, bytecode::ClassFile& caller,
                                                 const bytecode::Instruction& call) {
  if (call.op != bytecode::Op::Invokestatic || is_logging(caller.name)) return std::nullopt;
  const bytecode::MemberRef callee = caller.pool.member(call.operand);
  if (!is_logging(callee.owner) || is_jdk_name(callee.owner)) return std::nullopt;
  const std::string_view result = bytecode::parse_descriptor(callee.descriptor).result;
  const bytecode::ClassFile* owner = classes.declaring_class(callee);
  if (owner == nullptr || (result != "V" && logging_interface(classes, result).empty())) return std::nullopt;
  // Adding to the pool may move what `callee` looks at.
  const std::string twin = std::string(silent_prefix) + owner->name;
  const bytecode::Member& method = *owner->method(callee.name, callee.descriptor);
  return bytecode::Instruction{
      call.op, caller.pool.add_member(bytecode::Tag::Method, {twin, method.name, method.descriptor})};
}

std::optional<std::string> silent_class(bytecode::ClassPath& classes, std::string_view name) {
  namespace flag = bytecode::access;
  using bytecode::Op;
  const bytecode::ClassFile* model = name.starts_with(silent_prefix)
                                         ? classes.try_find(std::string(name.substr(silent_prefix.size())))
                                         : nullptr;
  if (model == nullptr) return std::nullopt;
  bytecode::ClassFile file;
  file.flags = flag::Public;
  file.name = name;
  file.major_version = bytecode::java_8_version;
  file.super_name = "java/lang/Object";
  if (model->has(flag::Interface)) file.interfaces.push_back(model->name);
  const auto add = [&](std::uint16_t flags, const std::string& method, const std::string& descriptor,
                       const bytecode::Code& code) {
    file.methods.push_back({{flags, method, {bytecode::write_code(code, file.pool)}}, descriptor});
  };
  add(flag::Public, "<init>", "()V",
      {1,
       1,
       {{Op::Aload, 0},
        {Op::Invokespecial, file.pool.add_member(bytecode::Tag::Method, {file.super_name, "<init>", "()V"})},
        {Op::Return}}});
  std::set<std::pair<std::string_view, std::string_view>> added;
  for (const bytecode::ClassFile* owner : classes.lineage(model->name)) {
    for (const bytecode::Member& method : owner->methods) {
      const bool is_wanted = method.has(flag::Static)
                                 ? owner == model
                                 : owner->has(flag::Interface) && model->has(flag::Interface);
      if (is_wanted && method.has(flag::Public) && added.emplace(method.name, method.descriptor).second)
        add(method.flags & (flag::Public | flag::Static), method.name, method.descriptor,
            silent_code(classes, method, file.pool));
    }
  }
  return bytecode::write_class(file);
}

}  // namespace joulegate::generator

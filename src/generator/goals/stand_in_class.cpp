#include "generator/goals/stand_in_class.hpp"

#include <fmt/core.h>

#include "bytecode/code.hpp"
#include "bytecode/descriptor.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
using bytecode::Op;
using bytecode::Tag;

int parameter_slots(std::string_view descriptor) {
  int slots = 1;
  for (const auto type : bytecode::parse_descriptor(descriptor).parameters)
    slots += bytecode::slot_count(type);
  return slots;
}

}  // namespace

std::string stand_in_constructor(const Operation& operation) {
  std::string descriptor = "(";
  for (const Type* input : operation.declared) descriptor += input->signature;
  return descriptor + ")V";
}

std::string stand_in_class(const Operation& operation, const std::string& name) {
  bytecode::ClassFile file;
  file.flags = access::Public;
  file.name = name;
  file.major_version = bytecode::java_8_version;
  file.super_name = operation.owner->name;
  if (operation.through->name != file.super_name) file.interfaces.push_back(operation.through->name);
  const auto field = [&](int input) {
    const std::string field_name = fmt::format("answer{}", input);
    return file.pool.add_member(Tag::Field, {name, field_name, operation.declared[input]->signature});
  };
  const auto add_method = [&](const std::string& method, const std::string& descriptor, bytecode::Code code) {
    code.max_locals = parameter_slots(descriptor);
    code.max_stack = code.max_locals + 2;
    file.methods.push_back({{access::Public, method, {bytecode::write_code(code, file.pool)}}, descriptor});
  };

  // The answers are stored first, as the superclass's constructor may already ask for them.
  const auto inherited =
      static_cast<int>(bytecode::parse_descriptor(operation.member->descriptor).parameters.size());
  bytecode::Code constructor;
  std::vector<bytecode::Instruction> call_super{{Op::Aload, 0}};
  for (int i = 0, slot = 1; i < static_cast<int>(operation.declared.size()); ++i) {
    const std::string& type = operation.declared[i]->signature;
    const bytecode::Instruction load = bytecode::load_local(type, slot);
    slot += bytecode::slot_count(type);
    if (i < inherited) {
      call_super.push_back(load);
      continue;
    }
    file.fields.push_back({{access::Private | access::Synthetic, fmt::format("answer{}", i)}, type});
    constructor.instructions.insert(constructor.instructions.end(),
                                    {{Op::Aload, 0}, load, {Op::Putfield, field(i)}});
  }
  call_super.push_back(
      {Op::Invokespecial,
       file.pool.add_member(Tag::Method, {file.super_name, "<init>", operation.member->descriptor})});
  call_super.push_back({Op::Return});
  constructor.instructions.insert(constructor.instructions.end(), call_super.begin(), call_super.end());
  add_method("<init>", stand_in_constructor(operation), constructor);

  for (const StandInMethod& method : operation.stand_in_methods) {
    for (const std::string& descriptor : method.descriptors) {
      // A loop in the JDK that asks a stand-in again and again must run out of fuel too.
      bytecode::Code code{
          .instructions = {{Op::Invokestatic,
                            file.pool.add_member(Tag::Method, {"joulegate/probe/Guard", "burn", "()V"})}}};
      if (method.answer >= 0) {
        code.instructions.insert(code.instructions.end(),
                                 {{Op::Aload, 0}, {Op::Getfield, field(method.answer)}});
      } else if (!method.result->is_void()) {
        code.instructions.push_back({Op::AconstNull});
      }
      code.instructions.push_back(bytecode::return_value(bytecode::parse_descriptor(descriptor).result));
      add_method(method.member->name, descriptor, code);
    }
  }
  return bytecode::write_class(file);
}

}  // namespace joulegate::generator

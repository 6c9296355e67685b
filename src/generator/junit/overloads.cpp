#include "generator/junit/overloads.hpp"

#include "bytecode/descriptor.hpp"

namespace joulegate::generator {
namespace {

bool may_take_arguments(const bytecode::Member& method, const Test& test, const Statement& statement,
                        Types& types) {
  const auto parameters = bytecode::parse_descriptor(method.descriptor).parameters;
  const Operation& operation = *statement.operation;
  if (parameters.size() != bytecode::parse_descriptor(operation.member->descriptor).parameters.size())
    return false;
  if (operation.kind != Operation::Kind::Method && operation.has_receiver) return true;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Statement& value = test[statement.inputs()[i + (operation.has_receiver ? 1 : 0)]];
    const Type* parameter = types.parse(std::string(parameters[i]));
    const bool may_convert = value.type->is_primitive() || unboxed_sort(value.type->name) != 0;
    const bool fits = value.kind == Statement::Kind::Null
                          ? !parameter->is_primitive()
                          : may_convert || types.is_assignable(value.type->erased, parameter);
    if (!fits) return false;
  }
  return true;
}

}  // namespace

bool is_overloaded(const Test& test, const Statement& statement, Operations& operations) {
  const Operation& operation = *statement.operation;
  const bool is_constructor = operation.member->name == "<init>";
  for (const bytecode::ClassFile* file : operations.lineage(operation.through->name)) {
    for (const bytecode::Member& other : file->methods) {
      if (other.name != operation.member->name || other.descriptor == operation.member->descriptor) continue;
      if (!other.has(bytecode::access::Synthetic) && (!is_constructor || file == operation.owner) &&
          may_take_arguments(other, test, statement, operations.types())) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace joulegate::generator

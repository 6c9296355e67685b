#include "generator/executor/shared_objects.hpp"

#include "generator/goals/static_state.hpp"

namespace joulegate::generator {

SharedObjects::SharedObjects(const Jvm& jvm, bytecode::ClassPath& classes)
    : jvm_(jvm),
      classes_(classes),
      constants_(jvm.find_class("joulegate/probe/Constants")),
      includes_(jvm.static_method(constants_, "includes", "(Ljava/lang/Object;)Z")) {}

SharedObjects::Traits SharedObjects::traits_of(const Operation& operation) {
  using enum Operation::Kind;
  if (static_cast<std::size_t>(operation.id) >= traits_.size()) traits_.resize(operation.id + 1);
  std::optional<Traits>& traits = traits_[operation.id];
  if (traits) return *traits;
  const Operation::Kind kind = operation.kind;
  return traits.emplace(Traits{
      kind == SetField || (kind == Method && changes_receiver(classes_, *operation.owner, *operation.member)),
      kind == GetStatic || ((kind == Method || kind == StaticMethod) &&
                            returns_static_field(*operation.owner, *operation.member))});
}

bool SharedObjects::would_change(const Operation& call, const Statement& source, jobject receiver) {
  if (!source.is_call() || source.operation->kind == Operation::Kind::Constructor ||
      !traits_of(call).changes_receiver)
    return false;
  if (traits_of(*source.operation).gives_shared) return true;
  const bool is_constant = jvm_.env()->CallStaticBooleanMethod(constants_, includes_, receiver) == JNI_TRUE;
  return jvm_.clear_exception() || is_constant;
}

}  // namespace joulegate::generator

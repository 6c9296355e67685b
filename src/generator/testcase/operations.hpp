// Turns members of classes into operations that a test in one package may use. JNI checks neither access
// nor types, so both are settled here.
#pragma once

#include "bytecode/java_module.hpp"
#include "generator/testcase/test.hpp"

namespace joulegate::generator {

struct DeclaredMember {
  const bytecode::ClassFile* owner;
  const bytecode::Member* member;
};

// Whether a framework would fill the field. A test sets such a field even if it is private.
bool is_injected(DeclaredMember field);

class Operations {
 public:
  Operations(Types& types, std::string package, bytecode::JavaModule module = {})
      : types_(types), package_(std::move(package)), module_(std::move(module)) {}

  Types& types() { return types_; }
  const std::string& package() const { return package_; }
  std::size_t size() const { return operations_.size(); }

  bool can_name(const Type* type);
  bool can_use(const bytecode::ClassFile& owner, const bytecode::Member& member) const;
  // The class and all that it inherits from: superclasses first, then interfaces.
  std::vector<const bytecode::ClassFile*> lineage(const std::string& class_name);
  // The instance methods that a test can call on the class, without those that are overridden.
  std::vector<DeclaredMember> instance_methods(const std::string& class_name);

  static constexpr int erased_variant = -1;  // the descriptor's own types

  // Type variables are bound so that the result fits `wanted` (may be null), and else by `variant`.
  // All of these return null for something that a test cannot use.
  const Type* instantiate(const std::string& class_name, const Type* wanted, int variant);
  const Operation* call(const Type* through, DeclaredMember method, const Type* wanted = nullptr,
                        int variant = 0);
  const Operation* access(Operation::Kind kind, const Type* through, DeclaredMember field);
  const Operation* stand_in(const Type* type);
  const Operation* from_key(const std::string& key);

 private:
  bool can_name_class(const std::string& name);
  const Type* nameable(const Type* type);
  // False if a bound names its own variable, as in `B extends Builder<B>`, and no known type fits.
  bool bind_remaining(const std::vector<TypeParameter>& parameters, int variant, Bindings& bindings);
  MethodSignature concrete_signature(const Type* through, DeclaredMember method, const Type* wanted,
                                     int variant);
  std::optional<std::vector<StandInMethod>> abstract_methods(const Type* type);
  const Operation* intern(Operation operation);

  Types& types_;
  std::string package_;
  bytecode::JavaModule module_;
  std::deque<Operation> operations_;
  std::unordered_map<std::string, const Operation*> by_key_;
  std::unordered_map<std::string, bool> nameable_;
};

}  // namespace joulegate::generator

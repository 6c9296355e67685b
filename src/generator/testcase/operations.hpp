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

// What the tests of a module can use besides JUnit.
struct Toolkit {
  int java_release = 0;  // 0: the JDK's own
  bool has_mockito = false;

  bool has_java(int release) const { return java_release == 0 || java_release >= release; }
};

class Operations {
 public:
  Operations(Types& types, std::string package, bytecode::JavaModule module = {}, Toolkit toolkit = {})
      : types_(types), package_(std::move(package)), module_(std::move(module)), toolkit_(toolkit) {}

  Types& types() { return types_; }
  const std::string& package() const { return package_; }
  const Toolkit& toolkit() const { return toolkit_; }
  std::size_t size() const { return operations_.size(); }

  bool can_name(const Type* type);
  bool can_use(const bytecode::ClassFile& owner, const bytecode::Member& member) const;
  std::vector<const bytecode::ClassFile*> lineage(const std::string& class_name) {
    return types_.classes().lineage(class_name);
  }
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
  // A method or a constructor, by its name and the start of its descriptor.
  const Operation* call(const std::string& class_name, std::string_view name, std::string_view parameters,
                        const Type* wanted = nullptr);
  const Operation* from_key(const std::string& key);

  // These are in derived_operations.cpp. `method` is a call on the mock's type.
  const Operation* mock(const Type* type);
  // `answer` is the type of what it returns or throws.
  const Operation* stub(const Operation& method, Reply reply, const Type* answer);
  const Operation* calls_of(const Operation& method);
  const Operation* argument_of(const Operation& method, int index);
  const Operation* element(const Type* list, int index);
  const Operation* element(const Type* map, const std::string& key);
  const Operation* direct_executor();

  // Only once. The tear-down comes second, as it may use the fields.
  void use_set_up(Test set_up, std::vector<std::string> fields);
  void use_tear_down(Test tear_down) { fixture_.tear_down = std::move(tear_down); }
  const Fixture& fixture() const { return fixture_; }
  const std::vector<const Operation*>& fields() const { return fields_; }
  const Operation* field(std::string_view name) const;
  // By its statement in the set-up.
  const Operation* field_at(int position) const;

 private:
  bool can_name_class(const std::string& name);
  const Type* nameable(const Type* type);
  // False if a bound names its own variable, as in `B extends Builder<B>`, and no known type fits.
  bool bind_remaining(const std::vector<TypeParameter>& parameters, int variant, Bindings& bindings);
  MethodSignature concrete_signature(const Type* through, DeclaredMember method, const Type* wanted,
                                     int variant);
  std::optional<std::vector<StandInMethod>> abstract_methods(const Type* type);
  const Operation* intern(Operation operation);
  const Operation* intern_derived(Operation operation);
  const Operation* derived_from_key(const std::string& key);
  Operation on_mock(Operation::Kind kind, const Operation& method) const;
  const Type* argument_type(const Type* type, const std::string& ancestor, std::size_t index);

  Types& types_;
  std::string package_;
  bytecode::JavaModule module_;
  Toolkit toolkit_;
  Fixture fixture_;
  std::vector<const Operation*> fields_;
  std::deque<Operation> operations_;
  std::unordered_map<std::string, const Operation*> by_key_;
  std::unordered_map<std::string, bool> nameable_;
};

}  // namespace joulegate::generator

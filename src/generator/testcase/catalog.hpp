// Which operations test a class, and which make, change and observe the objects that those need.
#pragma once

#include <algorithm>

#include "generator/techniques.hpp"
#include "generator/testcase/collaborators.hpp"
#include "generator/testcase/mocks.hpp"
#include "generator/testcase/recipes.hpp"

namespace joulegate::generator {

using OperationList = std::vector<const Operation*>;
using Family = std::vector<const bytecode::ClassFile*>;  // a top-level class, then those nested in it

class Catalog {
 public:
  // `hints` are the classes that the code under test casts to, tests for or names.
  Catalog(Operations& operations, Family family, const std::vector<std::string>& hints,
          Techniques techniques);

  Operations& operations() { return operations_; }
  Types& types() { return types_; }
  Mocks& mocks() { return mocks_; }

  // If the class has a constructor there, it is application code, and its collaborators are mocked.
  const Wiring& wiring() const { return wiring_; }
  const Family& family() const { return family_; }
  const Usage& usage() const { return usage_; }
  // Of one call of the class; else of all of it.
  const Usage& usage_of(const Operation& call);
  // Of the call that it is about.
  const Usage& usage_of(const Test& test);

  const OperationList& targets() const { return targets_; }
  // The lists below are made on first use, and stay where they are.
  const OperationList& producers(const Type* type);
  const OperationList& modifiers(const Type* type);
  const OperationList& injections(const Type* type);
  const OperationList& observers(const Type* type);
  // The modifiers that set a property which `usage` reads.
  const OperationList& setters(const Type* type, const Usage& usage);
  // Null unless it is a constant of an enum that a test can name.
  const Operation* constant(const bytecode::MemberRef& field);
  // What runs a lazy result, such as a stream; else null.
  const Operation* consumer(const Type* type);
  // The library's own ways to use it are not tried.
  bool has_library_recipes(const Type* type);
  // For a type as general as Object or Comparable, the ones to try in its place; else empty.
  const std::vector<const Type*>& substitutes(const Type* type);
  // Those of its project that use an annotation which the class under test asks for.
  const std::vector<const Type*>& annotated_classes();
  // The classes whose literals fit a `Class<...>`.
  const std::vector<const Type*>& class_literals(const Type* type);

 private:
  template <typename Item>
  static void add_new(std::vector<Item>& items, Item item) {
    if (item != nullptr && std::ranges::find(items, item) == items.end()) items.push_back(item);
  }

  // Empty unless it gives an object that is no array.
  static std::string result_class(const bytecode::Member& member);

  void find_targets(const bytecode::ClassFile& file, int variant);
  void add_recipes(const Type* type, Recipe::Use use, OperationList& found);
  void add_real_producers(const Type* type, OperationList& found);
  void add_data_producers(const Type* type, OperationList& found);
  const Operation* double_of(const Type* type);
  void add_makers(const std::string& class_name, const Type* wanted, OperationList& found);
  void add_factories(const Type* wanted, bool is_static, OperationList& found);
  void add_if_fits(const Operation* operation, const Type* wanted, OperationList& found);
  std::vector<std::string> subtypes(const std::string& class_name);
  const std::vector<const bytecode::ClassFile*>& package_classes(const std::string& class_name,
                                                                 std::string_view package);
  bool changes_nothing(DeclaredMember method, int depth);

  Operations& operations_;
  Types& types_;
  bytecode::ClassPath& classes_;
  Family family_;
  Techniques techniques_;
  Wiring wiring_;
  Usage usage_;
  Mocks mocks_{operations_, usage_};
  std::unordered_map<const bytecode::Member*, Usage> usages_;
  std::map<std::pair<const Type*, const Usage*>, OperationList> setters_;
  std::vector<Recipe> recipes_ = all_recipes();
  std::vector<const Type*> hints_;
  std::optional<std::vector<const Type*>> annotated_classes_;
  OperationList targets_;
  std::unordered_map<const Type*, OperationList> producers_, modifiers_, injections_, observers_, consumers_;
  std::unordered_map<const Type*, std::vector<const Type*>> substitutes_, class_literals_;
  std::map<std::string, std::vector<const bytecode::ClassFile*>> packages_;
  std::unordered_map<const bytecode::Member*, bool> is_pure_;
};

}  // namespace joulegate::generator

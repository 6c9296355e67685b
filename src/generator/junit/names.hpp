// Names for the types, variables and tests of one suite.
#pragma once

#include <set>

#include "generator/junit/java_tree.hpp"
#include "generator/testcase/operations.hpp"
#include "generator/testcase/roles.hpp"

namespace joulegate::generator {

// Gives each class its shortest name that is free of clashes, and notes the imports that it takes.
class TypeNames {
 public:
  TypeNames(Operations& operations, const std::string& class_under_test,
            const std::vector<std::string>& imported = {});

  TypeSyntax of(const Type* type);
  // From then on, deprecated classes are not imported.
  void qualify_deprecated() { qualifies_deprecated_ = true; }
  void import_static(std::string_view owner, std::string_view member);
  const std::set<std::string>& imports() const { return imports_; }

 private:
  std::string of_class(const std::string& name);

  Operations& operations_;
  std::map<std::string, std::string> owners_;  // of each simple name
  std::set<std::string> imports_;
  bool qualifies_deprecated_ = false;
};

// Hands out a name once, and numbers the later ones.
class UniqueNames {
 public:
  std::string take(const std::string& wanted, std::string_view before_number = "Case");
  bool has(const std::string& name) const { return taken_.contains(name); }

 private:
  std::set<std::string> taken_;
};

// "Entry" for "java/util/Map$Entry".
std::string simple_name(std::string_view class_name);
// The letters and digits of some text, also those outside ASCII, as one word: "NotFound" for "not found" or
// "NOT_FOUND".
std::string camel_case(std::string_view text);
// "bytes" for byte[].
std::string noun_for(const Type* type);
// What the source calls an operation's input; empty if that is unknown or says nothing.
std::string parameter_name(const Operation& operation, int input);
std::string variable_name(const Test& test, int position, const UniqueNames& taken);

struct NamedField {
  const Type* type = nullptr;
  std::string name;
};

// By statement. Stored tests use the `earlier` fields, so those keep their names, even if they are taken.
std::vector<std::string> field_names(const Test& set_up, const std::vector<bool>& is_field, UniqueNames taken,
                                     std::vector<NamedField> earlier);

}  // namespace joulegate::generator
